//! `**` as a call of our own `$power`. QuickJS would use the system's `pow`, whose last digit differs between systems.

use tree_sitter::{Node, Parser};

/// Replaces `length` bytes.
struct Edit {
    at: usize,
    length: usize,
    text: String,
}

/// With every line where it was. Code that does not parse is left for the engine to refuse.
pub fn pinned(mut code: String) -> String {
    let has_operator = code.lines().any(|line| line.replace("/**", "").contains("**"));
    let mut parser = Parser::new();
    if !has_operator || parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).is_err() {
        return code;
    }
    let Some(tree) = parser.parse(&code, None).filter(|tree| !tree.root_node().has_error()) else { return code };
    let (mut edits, mut unseen) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = unseen.pop() {
        edits.extend(edits_of(node, &code).into_iter().flatten());
        unseen.extend(node.named_children(&mut node.walk()));
    }
    edits.sort_by_key(|edit| (edit.at, edit.length));
    for Edit { at, length, text } in edits.into_iter().rev() {
        code.replace_range(at..at + length, &text);
    }
    code
}

fn edits_of(node: Node, code: &str) -> Option<Vec<Edit>> {
    let (operator, left) = (node.child_by_field_name("operator")?, node.child_by_field_name("left")?);
    let inserted = |at: usize, text: &str| Edit { at, length: 0, text: text.into() };
    let replaced = |text: String| Edit { at: operator.start_byte(), length: operator.byte_range().len(), text };
    let end = inserted(node.end_byte(), ")");
    match operator.kind() {
        // The language refuses `-x ** 2`, since it could mean two things.
        "**" if left.kind() == "unary_expression" => None,
        "**" => Some(vec![inserted(node.start_byte(), " $power("), replaced(",".into()), end]),
        "**=" => Some(vec![replaced(format!("= $power({},", &code[left.byte_range()])), end]),
        _ => None,
    }
}
