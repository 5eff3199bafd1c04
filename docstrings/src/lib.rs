//! Gives the bindings the docstrings of `_core.pyi`, so that `help()`, an editor and the reference show one text.

use std::collections::HashMap;
use std::sync::LazyLock;

use proc_macro::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Ident, ImplItem, Item, parse_macro_input, parse_quote};

const STUB: &str = include_str!("../../python/casino/_core.pyi");

/// Each docstring of the stub, under a name such as `perft`, `Card` or `Card.rank`.
static DOCSTRINGS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let (mut docstrings, mut class, mut name) = (HashMap::new(), "", String::new());
    let pieces: Vec<&str> = STUB.split(r#"""""#).collect();
    for [code, docstring] in pieces.as_chunks().0 {
        for line in code.lines() {
            let defined = |keyword| line.strip_prefix(keyword)?.split(['(', ':']).next();
            if let Some(top_level) = defined("class ").or_else(|| defined("def ")) {
                (class, name) = (top_level, top_level.to_owned());
            } else if let Some(member) = defined("    def ") {
                name = format!("{class}.{member}");
            }
        }
        if code.trim_end().ends_with(':') {
            let indent = code.rsplit('\n').next().unwrap_or_default();
            let lines = docstring.trim_end().lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
            docstrings.insert(name.clone(), lines.collect::<Vec<_>>().join("\n"));
        }
    }
    docstrings
});

/// Goes above `#[pyfunction]`, or as `#[documented(Card)]` above `#[pyclass]` and `#[pymethods]`.
/// `#[documented(Position _State)]` also looks in a base class, for members that the stub leaves to it.
#[proc_macro_attribute]
pub fn documented(classes: TokenStream, item: TokenStream) -> TokenStream {
    let classes: Vec<String> = classes.into_iter().map(|class| class.to_string()).collect();
    let document_member = |attributes: &mut Vec<Attribute>, rust_name: Option<&Ident>| {
        let member = python_name(attributes, rust_name);
        document(attributes, classes.iter().map(|class| format!("{class}.{member}")));
    };
    let mut item = parse_macro_input!(item as Item);
    match &mut item {
        Item::Fn(function) => {
            let name = python_name(&function.attrs, Some(&function.sig.ident));
            document(&mut function.attrs, [name]);
        }
        Item::Struct(class) => {
            document(&mut class.attrs, classes.clone());
            class.fields.iter_mut().for_each(|field| document_member(&mut field.attrs, field.ident.as_ref()));
        }
        Item::Impl(methods) => {
            for member in &mut methods.items {
                if let ImplItem::Fn(method) = member {
                    document_member(&mut method.attrs, Some(&method.sig.ident));
                }
            }
        }
        _ => panic!("only a function, a struct or an impl can be documented"),
    }
    item.into_token_stream().into()
}

/// The name in `#[pyo3(name = "…")]`, or else Rust's.
fn python_name(attributes: &[Attribute], rust_name: Option<&Ident>) -> String {
    let options = attributes.iter().filter(|attribute| attribute.path().is_ident("pyo3"));
    let renamed = options.map(|options| options.to_token_stream().to_string()).find_map(|options| {
        let (_, rest) = options.split_once("name = \"")?;
        Some(rest.split_once('"')?.0.to_owned())
    });
    renamed.or_else(|| rust_name.map(|name| name.unraw().to_string())).unwrap_or_default()
}

/// Puts the first docstring found in place of the comments, which are for readers of the Rust.
fn document(attributes: &mut Vec<Attribute>, names: impl IntoIterator<Item = String>) {
    attributes.retain(|attribute| !attribute.path().is_ident("doc"));
    if let Some(docstring) = names.into_iter().find_map(|name| DOCSTRINGS.get(&name)) {
        attributes.push(parse_quote!(#[doc = #docstring]));
    }
}
