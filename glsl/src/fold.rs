//! The values of constant expressions.

use crate::ir::{Expr, Operation};
use crate::types::{Scalar, Shape, Type};

/// The scalars of `expr`, if it is an operation that has a value and its operands are constant.
pub(crate) fn fold(expr: &Expr) -> Option<Vec<f64>> {
    let values = expr.operands.iter().map(|operand| operand.value().map(|value| &value[..]));
    let values: Vec<_> = values.collect::<Option<_>>()?;
    let (len, shape) = (expr.ty.size().components, expr.ty.shape());
    let shape_of = |operand: usize| expr.operands[operand].ty.shape();
    let part = |whole: &[f64], start: usize| whole.get(start..start + len).map(<[_]>::to_vec);
    let mut result = match (&expr.operation, &values[..]) {
        (Operation::Prefix("+"), [a]) => a.to_vec(),
        (Operation::Prefix("-"), [a]) => a.iter().map(|a| -a).collect(),
        (Operation::Prefix("!"), [a]) => vec![1.0 - a[0]],
        (Operation::Binary("=="), [a, b]) => vec![(a == b).into()],
        (Operation::Binary("!="), [a, b]) => vec![(a != b).into()],
        (Operation::Binary("*"), [a, b]) if is_linear_product(shape_of(0)?, shape_of(1)?) => {
            product(a, b, shape_of(1)?.height)
        }
        (Operation::Binary(operator), _) => {
            let scalar = shape?.scalar;
            each(len, &values, |[a, b, _]| binary(operator, scalar, a, b))?
        }
        (Operation::Select, [condition, a, b]) => if condition[0] != 0.0 { a } else { b }.to_vec(),
        (Operation::Sequence, [.., last]) => last.to_vec(),
        (Operation::Index, [whole, index]) => part(whole, index[0] as usize * len)?,
        (Operation::Field(index), [whole]) => match &expr.operands[0].ty {
            Type::Struct(of) => part(whole, of.fields[*index].offset.components)?,
            _ => return None,
        },
        (Operation::Swizzle(picks), [a]) => picks[..len].iter().map(|&at| a[at as usize]).collect(),
        (Operation::Construct, [only]) if shape.is_some() => convert(only, shape_of(0)?, shape?),
        (Operation::Construct, _) => values.iter().copied().flatten().copied().take(len).collect(),
        (Operation::Intrinsic(name), _) => intrinsic(name, &values, shape?)?,
        _ => return None,
    };
    if let Some(shape) = shape {
        result.iter_mut().for_each(|scalar| *scalar = round(*scalar, shape.scalar));
    }
    Some(result)
}

/// Whether `left * right` is a product of linear algebra, not one of components.
pub(crate) fn is_linear_product(left: Shape, right: Shape) -> bool {
    (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar()
}

fn round(value: f64, to: Scalar) -> f64 {
    match to {
        Scalar::Bool => (value != 0.0).into(),
        Scalar::Int => (value as i64 as i32).into(),
        Scalar::Float => (value as f32).into(),
    }
}

/// Applies `function` to each component. A scalar operand stands for all of them.
fn each(len: usize, of: &[&[f64]], function: impl Fn([f64; 3]) -> Option<f64>) -> Option<Vec<f64>> {
    let pick = |operand: usize, at: usize| of.get(operand).map_or(0.0, |all| all[at % all.len()]);
    (0..len).map(|at| function([0, 1, 2].map(|operand| pick(operand, at)))).collect()
}

fn binary(operator: &str, scalar: Scalar, a: f64, b: f64) -> Option<f64> {
    Some(match (operator, scalar) {
        ("*", Scalar::Int) => (a as i32).wrapping_mul(b as i32).into(),
        ("/", Scalar::Int) if b == 0.0 => 0.0,
        ("+" | "||", _) => a + b,
        ("-" | "^^", _) => a - b,
        ("*" | "&&", _) => a * b,
        ("/", _) => a / b,
        ("<" | "lessThan", _) => (a < b).into(),
        (">" | "greaterThan", _) => (a > b).into(),
        ("<=" | "lessThanEqual", _) => (a <= b).into(),
        (">=" | "greaterThanEqual", _) => (a >= b).into(),
        ("equal", _) => (a == b).into(),
        ("notEqual", _) => (a != b).into(),
        _ => return None,
    })
}

/// The product of `left`, which has `inner` columns, and `right`, which has as many rows.
fn product(left: &[f64], right: &[f64], inner: usize) -> Vec<f64> {
    let height = left.len() / inner;
    let entry =
        |column: &[f64], row| (0..inner).map(|at| left[at * height + row] * column[at]).sum();
    right.chunks(inner).flat_map(|column| (0..height).map(move |row| entry(column, row))).collect()
}

/// A constructor with one argument.
fn convert(value: &[f64], from: Shape, to: Shape) -> Vec<f64> {
    let scalar = |at: usize| {
        let (column, row) = (at / to.height, at % to.height);
        match (to.is_matrix(), from.is_scalar()) {
            (true, true) if row != column => 0.0,
            (true, false) if from.is_matrix() => match column < from.columns && row < from.height {
                true => value[column * from.height + row],
                false => (row == column).into(),
            },
            _ => value[at % value.len()],
        }
    };
    (0..to.components()).map(scalar).collect()
}

fn intrinsic(name: &str, values: &[&[f64]], result: Shape) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let sum = |a: &[f64], by_a: f64, b: &[f64], by_b: f64| -> Vec<f64> {
        a.iter().zip(b).map(|(a, b)| a * by_a + b * by_b).collect()
    };
    let scaled = |a: &[f64], by: f64| a.iter().map(|a| a * by).collect();
    Some(match (name, values) {
        ("length", [a]) => vec![dot(a, a).sqrt()],
        ("distance", [a, b]) => return intrinsic("length", &[&sum(a, 1.0, b, -1.0)], result),
        ("dot", [a, b]) => vec![dot(a, b)],
        ("cross", [a, b]) => {
            [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).into()
        }
        ("normalize", [a]) => scaled(a, dot(a, a).sqrt().recip()),
        ("faceforward", [normal, incident, reference]) => {
            scaled(normal, if dot(reference, incident) < 0.0 { 1.0 } else { -1.0 })
        }
        ("reflect", [incident, normal]) => sum(incident, 1.0, normal, -2.0 * dot(normal, incident)),
        ("refract", [incident, normal, [eta]]) => {
            let cosine = dot(normal, incident);
            match 1.0 - eta * eta * (1.0 - cosine * cosine) {
                ..0.0 => vec![0.0; normal.len()],
                k => sum(incident, *eta, normal, -(eta * cosine + k.sqrt())),
            }
        }
        ("outerProduct", [column, row]) => product(column, row, 1),
        ("transpose", [a]) => (0..a.len())
            .map(|at| a[at % result.height * result.columns + at / result.height])
            .collect(),
        ("any", [a]) => vec![a.contains(&1.0).into()],
        ("all", [a]) => vec![(!a.contains(&0.0)).into()],
        ("atan", [_, _]) => each(result.height, values, |[y, x, _]| Some(y.atan2(x)))?,
        _ => each(result.components(), values, |scalars| component_wise(name, scalars))?,
    })
}

fn component_wise(name: &str, [a, b, c]: [f64; 3]) -> Option<f64> {
    Some(match name {
        "radians" => a.to_radians(),
        "degrees" => a.to_degrees(),
        "sin" => a.sin(),
        "cos" => a.cos(),
        "tan" => a.tan(),
        "asin" => a.asin(),
        "acos" => a.acos(),
        "atan" => a.atan(),
        "pow" => a.powf(b),
        "exp" => a.exp(),
        "log" => a.ln(),
        "exp2" => a.exp2(),
        "log2" => a.log2(),
        "sqrt" => a.sqrt(),
        "inversesqrt" => a.sqrt().recip(),
        "abs" => a.abs(),
        "sign" => f64::from(a > 0.0) - f64::from(a < 0.0),
        "floor" => a.floor(),
        "ceil" => a.ceil(),
        "fract" => a - a.floor(),
        // The quotient is rounded first, as a GPU's is.
        "mod" => a - b * round(a / b, Scalar::Float).floor(),
        "min" => a.min(b),
        "max" => a.max(b),
        "clamp" => a.max(b).min(c),
        "mix" => a * (1.0 - c) + b * c,
        "step" => (b >= a).into(),
        "smoothstep" => {
            let t = ((c - a) / (b - a)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        "matrixCompMult" => a * b,
        "not" => 1.0 - a,
        "dFdx" | "dFdy" | "fwidth" => 0.0,
        _ => return binary(name, Scalar::Bool, a, b),
    })
}
