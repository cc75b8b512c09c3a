//! A whole stage: its globals, its functions and its entry.

use super::emitter::Emitter;
use super::names::Names;
use crate::interface::{Access, Translation};
use crate::ir::{Parameter, Passing, Statement, Storage, Variable};
use crate::limits::OUTPUT_BYTES;
use crate::log::{Checked, ensure};
use crate::stage::{Global, Linked};
use crate::target::Stage;
use crate::types::{Sampler, Type};

pub(crate) fn emit(
    linked: &Linked,
    samplers: &[Sampler],
    names: &mut Names,
) -> Checked<Translation> {
    let out = Translation { rows: linked.rows.clone(), ..Translation::default() };
    let (declared, constants) = Default::default();
    let mut emitter =
        Emitter { linked, samplers, names, out, declared, constants, module: 0, written: 0 };
    for global in linked.globals.iter().filter(|global| global.elements != 0 || global.connected) {
        emitter.global(global);
    }
    let code = emitter.functions();
    ensure!(
        !emitter.is_full(),
        "the {} stage comes to more than {OUTPUT_BYTES} bytes",
        linked.stage
    );
    emitter.out.text.push_str(&code);
    Ok(emitter.out)
}

impl Emitter<'_> {
    fn global(&mut self, Global { variable, elements, connected, .. }: &Global) {
        let Variable { ty, storage, .. } = variable;
        match *storage {
            Storage::Uniform => return,
            Storage::State(state) => {
                let len = 32 - elements.leading_zeros() as usize;
                return self.out.state.push((state, len * ty.element().size().rows));
            }
            Storage::Input(which) | Storage::Output(which) => {
                let (elements, written) = (*elements, variable.written);
                let access = |shape| Access { variable: which, shape, elements, written };
                self.out.built_ins.extend(ty.element().shape().map(access));
            }
            _ => {}
        }
        let name = self.shared_name(variable);
        if *connected {
            let declaration = format!("{} {name}", self.type_name(ty));
            self.out.varyings += &(varying(variable, &declaration, self.linked.stage) + "\n");
            return;
        }
        self.declare(&name, |emitter| {
            let declaration = format!("{} {name}", emitter.type_name(ty));
            match &variable.value {
                Some(value) => format!("{declaration} = {};", emitter.literal(ty, value)),
                None => format!("{declaration};"),
            }
        });
    }

    fn functions(&mut self) -> String {
        let (linked, mut code, mut last) = (self.linked, String::new(), String::new());
        for &id in &linked.order {
            let function = linked.function(id);
            let Some(body) = &function.body else { continue };
            self.module = id.0;
            let parameter = |(parameter, &variable): (&Parameter, _)| {
                let passing = match parameter.passing {
                    Passing::In | Passing::Const => "",
                    Passing::Out => "out ",
                    Passing::InOut => "inout ",
                };
                format!("{passing}{}", self.declarator(variable))
            };
            let parameters: Vec<_> =
                function.parameters.iter().zip(&body.parameters).map(parameter).collect();
            last = self.function_name(id);
            let result = self.type_name(&function.result);
            code += &format!("\n{result} {last}({}) {{\n", parameters.join(", "));
            self.statements(&body.statements, 1, &mut code);
            // Its only `return` may have been in a dead branch, and GLSL ES wants one.
            if function.result != Type::Void
                && !matches!(body.statements.last(), Some(Statement::Return(_)))
            {
                code += &format!("    {result} unset;\n    return unset;\n");
            }
            code += "}\n";
        }
        code += "\nvoid fgl_main() {\n";
        for (at, module) in linked.modules.iter().enumerate() {
            self.module = at;
            self.statements(&module.initializers, 1, &mut code);
        }
        code + &format!("    {last}();\n}}\n")
    }
}

fn varying(variable: &Variable, declaration: &str, stage: Stage) -> String {
    let centroid = if variable.centroid { "centroid " } else { "" };
    match (stage, variable.invariant) {
        (Stage::Vertex, false) => format!("{centroid}out {declaration};"),
        (Stage::Vertex, true) => format!("invariant {centroid}out {declaration};"),
        (Stage::Fragment, false) => format!("{centroid}in {declaration};"),
        // GLSL 3.30 wants both ends to say so, and GLSL ES lets no input.
        (Stage::Fragment, true) => {
            format!("#ifndef GL_ES\ninvariant\n#endif\n{centroid}in {declaration};")
        }
    }
}
