//! The little that is needed of Khronos's XML: commands, constants, and who requires them.

use roxmltree::{Document, Node};
use std::collections::{BTreeMap, HashMap};

/// A parameter, or a command's own name and return type.
#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    /// As C spells it, such as `const GLfloat *`.
    pub ty: String,
}

#[derive(Clone)]
pub struct Command {
    pub result: String,
    pub parameters: Vec<Declaration>,
    /// The command that this is another name for.
    pub alias: Option<String>,
    /// Whether GLX sends it, or a command that it stands for, as a rendering request.
    pub is_rendering: bool,
}

/// Some versions and extensions of an API.
#[derive(Default)]
pub struct Api {
    /// Such as `GL_VERSION_1_1`.
    pub versions: Vec<String>,
    pub commands: BTreeMap<String, Command>,
    pub constants: BTreeMap<String, String>,
}

/// The macro call that lets the commands of `apis` be found by name.
pub fn by_name(apis: &[&Api]) -> String {
    let names = apis.iter().flat_map(|api| api.commands.keys());
    let mut names: Vec<_> = names.map(String::as_str).collect();
    names.sort();
    format!("by_name! {{ {} }}\n", names.join("\n"))
}

pub struct Registry(Document<'static>);

impl Registry {
    pub fn parse(xml: &'static [u8]) -> Self {
        let text = std::str::from_utf8(xml).expect("the registry is UTF-8");
        Self(Document::parse(text).expect("the registry is XML"))
    }

    /// What `api` has up to `version`, and in those of its extensions that are `wanted`.
    pub fn select(&self, api: &str, version: [u32; 2], wanted: impl Fn(&str) -> bool) -> Api {
        let root = self.0.root_element();
        let all = |group, item| children(root, group).flat_map(move |node| children(node, item));
        let commands: HashMap<_, _> =
            all("commands", "command").map(|node| (prototype(node).name, node)).collect();
        let constants: HashMap<_, _> =
            all("enums", "enum").map(|node| (name(node), node.attribute("value"))).collect();

        let versions = children(root, "feature").filter(|node| {
            let number = node.attribute("number").and_then(|number| {
                let (major, minor) = number.split_once('.')?;
                Some([major.parse().ok()?, minor.parse().ok()?])
            });
            node.attribute("api") == Some(api) && number.is_some_and(|number| number <= version)
        });
        let extensions = all("extensions", "extension").filter(|&node| {
            let mut apis = node.attribute("supported").unwrap_or_default().split('|');
            apis.any(|supported| supported == api) && wanted(name(node))
        });
        let mut selected = Api::default();
        let requirements = versions
            .inspect(|&node| selected.versions.push(name(node).into()))
            .chain(extensions)
            .flat_map(|node| children(node, "require"))
            .filter(|node| node.attribute("api").is_none_or(|only| only == api));

        for item in requirements.flat_map(|node| node.children()) {
            let name = name(item);
            if let Some(&node) = commands.get(name) {
                selected.commands.insert(name.into(), command(node, &commands));
            } else if let Some(&Some(value)) = constants.get(name) {
                selected.constants.insert(name.into(), value.into());
            }
        }
        selected
    }
}

fn children<'a>(
    node: Node<'a, 'static>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'static>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("name").unwrap_or_default()
}

fn prototype(command: Node<'_, 'static>) -> Declaration {
    children(command, "proto").map(declaration).next().expect("a prototype")
}

fn command(node: Node<'_, 'static>, all: &HashMap<String, Node<'_, 'static>>) -> Command {
    let equivalent = |node| {
        let other = children(node, "vecequiv").chain(children(node, "alias")).next()?;
        all.get(name(other)).copied()
    };
    // The first protocol is the usual one. A second is for pixel buffer objects.
    let mut protocols = std::iter::successors(Some(node), |&node| equivalent(node))
        .filter_map(|node| children(node, "glx").next()?.attribute("type"));
    Command {
        result: prototype(node).ty,
        parameters: children(node, "param").map(declaration).collect(),
        alias: children(node, "alias").next().map(|alias| name(alias).into()),
        is_rendering: protocols.next() == Some("render"),
    }
}

fn declaration(node: Node<'_, 'static>) -> Declaration {
    let before_name = node.children().take_while(|child| !child.has_tag_name("name"));
    let ty: String = before_name.filter_map(|child| child.text()).collect();
    let name = children(node, "name").find_map(|name| name.text()).expect("a name");
    // `GLuint pair[2]` is a pointer.
    let is_array =
        node.last_child().and_then(|last| last.text()).is_some_and(|it| it.contains('['));
    Declaration {
        name: name.into(),
        ty: format!("{}{}", ty.trim(), if is_array { " *" } else { "" }),
    }
}

impl Command {
    /// The parameters and the result as Rust spells them, given how it spells a C type.
    pub fn signature(&self, rust_type: impl Fn(&str) -> String) -> String {
        let parameter = |p: &Declaration| format!("{}: {}", p.identifier(), rust_type(&p.ty));
        let parameters: Vec<_> = self.parameters.iter().map(parameter).collect();
        format!("({}) -> {}", parameters.join(", "), rust_type(&self.result))
    }
}

impl Declaration {
    /// The name in a form that is no keyword of Rust's.
    pub fn identifier(&self) -> String {
        format!("r#{}", self.name)
    }
}
