"""The interface in the browser: a Starlette app, and in `static/` its page. It needs the extra `web`."""
