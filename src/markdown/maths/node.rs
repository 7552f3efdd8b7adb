//! MathML as a tree that is easy to mend.

use std::collections::BTreeMap;

use katex::mathml_tree::{MathDomNode, MathNode};

use crate::text;

#[derive(Default)]
pub struct Node {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(name: &str, children: Vec<Self>) -> Self {
        Self { name: name.to_owned(), children, ..Self::default() }
    }

    /// A gap of so many ems. Browsers take a negative one only as a margin.
    pub fn space(width: f64) -> Self {
        let mut space = Self::new("mspace", Vec::new());
        if width < 0.0 {
            space.set("style", &format!("margin-left:{width:.3}em"));
        } else {
            space.set("width", &format!("{width:.3}em"));
        }
        space
    }

    pub fn of(element: &MathNode) -> Self {
        let mut node = Self::new(element.node_type.as_ref(), Vec::new());
        node.attributes.extend(element.attributes.clone());
        node.adopt(&element.children);
        node
    }

    fn adopt(&mut self, children: &[MathDomNode]) {
        for child in children {
            match child {
                MathDomNode::Math(element) => self.children.push(Self::of(element)),
                MathDomNode::Space(space) => self.children.push(Self::space(space.width)),
                // Among elements, text needs one of its own to keep its place.
                MathDomNode::Text(text)
                    if children.iter().any(|other| other.as_text_node().is_none()) =>
                {
                    self.children
                        .push(Self { text: text.text.clone(), ..Self::new("mtext", Vec::new()) });
                }
                MathDomNode::Text(text) => self.text += &text.text,
                MathDomNode::Fragment(fragment) => {
                    let mut row = Self::new("mrow", Vec::new());
                    row.adopt(&fragment.children);
                    self.children.push(row);
                }
            }
        }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: &str) {
        self.attributes.insert(attribute.to_owned(), value.to_owned());
    }

    pub fn add_class(&mut self, class: &str) {
        let classes =
            self.get("class").map_or(class.to_owned(), |others| format!("{others} {class}"));
        self.set("class", &classes);
    }

    /// Removes the first node within this one that passes a test.
    pub fn take(&mut self, is_wanted: fn(&Self) -> bool) -> Option<Self> {
        match self.children.iter().position(is_wanted) {
            Some(at) => Some(self.children.remove(at)),
            None => self.children.iter_mut().find_map(|child| child.take(is_wanted)),
        }
    }

    pub fn write(&self, html: &mut String) {
        html.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            html.extend([" ", name, "=\"", &text::escape(value), "\""]);
        }
        html.extend([">", &text::unshield(&text::escape(&self.text), text::escape)]);
        self.children.iter().for_each(|child| child.write(html));
        html.extend(["</", &self.name, ">"]);
    }
}
