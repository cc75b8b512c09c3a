//! The C declarations of everything that is supported.

use crate::registry::{Api, Command};

pub fn generate(api: &Api, extensions: &[&str]) -> String {
    let features = api.versions.iter().map(String::as_str).chain(extensions.iter().copied());
    let features = features.map(|name| format!("#define {name} 1\n"));
    let constants = api.constants.iter().map(|(name, value)| format!("#define {name} {value}\n"));
    let functions = api.commands.iter().map(|(name, command)| prototype(name, command));
    let declarations: String = features.chain(constants).chain(functions).collect();
    include_str!("fixedgl_gl.h.in").replace("@DECLARATIONS@\n", &declarations)
}

fn prototype(name: &str, command: &Command) -> String {
    // The names go into comments because windows.h defines `near` and `far` away.
    let parameters = command.parameters.iter().map(|p| format!("{} /* {} */", p.ty, p.name));
    let parameters = parameters.reduce(|list, next| format!("{list}, {next}"));
    let parameters = parameters.as_deref().unwrap_or("void");
    format!("{} GLAPIENTRY {name}({parameters});\n", command.result)
}
