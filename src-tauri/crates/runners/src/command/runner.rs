//! An action at work: from a call's arguments to a program, and to a preview of it.

use std::sync::Arc;

use futures::future::{BoxFuture, ready};
use serde_json::Value;
use toolroom_kit::process::Program;
use toolroom_kit::{ActionSpec, Call, Failure, Plan, Preview, Reply, Result, Risk, Runner, Secret, WorkPath};

use super::TOOL_FOLDER;
use super::argv::{Argv, quoted};
use super::invocation::Invocation;
use super::line::{self, SIGNS};
use crate::manifest::Fault;
use crate::manifest::slots::{Secrets, Values, as_text};

#[derive(Clone)]
pub(super) struct Launcher {
    spec: Arc<ActionSpec>,
    invocation: Arc<Invocation>,
    argv: Arc<Argv>,
}

impl Launcher {
    pub fn runner(name: &str, invocation: &Arc<Invocation>, variables: &[&str]) -> Result<Arc<dyn Runner>, Fault> {
        let argv = invocation.checked(variables)?;
        let spec = ActionSpec {
            name: name.into(),
            description: invocation.description.clone().unwrap_or_else(|| format!("Run `{argv}`.")),
            risk: Risk::Destructive,
            input_schema: invocation.parameters.schema().clone(),
        };
        Ok(Arc::new(Self { spec: spec.into(), invocation: Arc::clone(invocation), argv: argv.into() }))
    }

    fn plan(&self, given: &Value, call: &Call) -> Result<Plan> {
        let (program, paths) = self.program(given, call, Secrets::Masked)?;
        let text = shown(&program);
        // Settings fill slots too, and an approval must not outlast a change in one.
        let plan = Plan::showing(Preview::Text { title: "The command".into(), text: text.clone() }).fact(text);
        Ok(paths.iter().fold(plan, Plan::uses))
    }

    async fn launch(&self, given: &Value, call: &Call) -> Result<Reply> {
        let (program, _) = self.program(given, call, Secrets::Exposed)?;
        Ok(self.invocation.reply(call.processes()?.run(program).await?))
    }

    /// The program to run, and the workspace paths that it is given.
    fn program(&self, given: &Value, call: &Call, secrets: Secrets) -> Result<(Program, Vec<WorkPath>)> {
        let Invocation { parameters, stdin, env, .. } = &*self.invocation;
        let mut paths = Vec::new();
        let mut settled = vec![(TOOL_FOLDER, call.processes()?.tool_folder().into())];
        for (name, value) in parameters.arguments(given) {
            let is_path = parameters.each(name).is_some_and(|schema| schema["format"] == WorkPath::FORMAT);
            let value = value.unwrap_or_default();
            settled.push((name, if is_path { respelled(value, &mut paths)? } else { value.clone() }));
        }
        let arguments = settled.iter().map(|(name, value)| (*name, Some(value).filter(|it| !it.is_null()))).collect();
        let values = Values { arguments: &arguments, call, secrets };

        let argv = line::fill(&self.argv, parameters, values)?;
        let variables = env.fill(values).into_iter().map(|(name, value)| (name, Secret::new(as_text(&value))));
        let variables: Vec<_> = variables.collect();
        if argv.iter().map(String::as_str).chain(variables.iter().map(|it| it.1.expose())).any(|it| it.contains('\0')) {
            return Err(Failure::invalid("A program's arguments and variables cannot contain a NUL character."));
        }
        let input = match stdin.as_ref().and_then(|stdin| stdin.fill(values)) {
            None => String::new(),
            Some(Value::String(text)) => text,
            Some(json) => json.to_string(),
        };
        Ok((Program { argv, variables, input: input.into(), ..Program::default() }, paths))
    }
}

/// A path, or each of a list, as a program should get it. `./-rf` is a file to any of them.
fn respelled(value: &Value, paths: &mut Vec<WorkPath>) -> Result<Value> {
    match value {
        Value::Array(items) => items.iter().map(|item| respelled(item, paths)).collect(),
        Value::String(text) => {
            let path = WorkPath::new(text)?;
            let spelled = if path.as_str().starts_with(SIGNS) { format!("./{path}") } else { path.to_string() };
            paths.push(path);
            Ok(spelled.into())
        }
        _ => Ok(value.clone()),
    }
}

fn shown(Program { argv, variables, input, .. }: &Program) -> String {
    let variables = variables.iter().map(|(name, value)| format!("{name}={}", quoted(value.expose())));
    let line = variables.chain(argv.iter().map(|word| quoted(word).into())).collect::<Vec<_>>().join(" ");
    if input.is_empty() { line } else { format!("{line}\n\nIts input:\n{}", String::from_utf8_lossy(input)) }
}

impl Runner for Launcher {
    fn spec(&self) -> &ActionSpec {
        &self.spec
    }

    fn prepare(&self, arguments: Arc<Value>, call: Call) -> BoxFuture<'static, Result<Plan>> {
        Box::pin(ready(self.plan(&arguments, &call)))
    }

    fn run(&self, arguments: Arc<Value>, call: Call) -> BoxFuture<'static, Result<Reply>> {
        let launcher = self.clone();
        Box::pin(async move { launcher.launch(&arguments, &call).await })
    }
}
