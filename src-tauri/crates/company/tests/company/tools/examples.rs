use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;
use toolroom_kit::{Risk, Status};

use crate::support::Office;

#[derive(Deserialize)]
struct Manifest {
    id: String,
    category: String,
    examples: Vec<Example>,
}

#[derive(Deserialize)]
struct Example {
    action: String,
    description: String,
    arguments: Value,
}

/// A manifest's examples are one story, so they run in order and from nothing.
#[tokio::test]
async fn every_action_has_an_example_that_works() {
    let mut with_manifest = BTreeSet::new();
    for folder in toolroom_tools::ASSETS.dirs().flat_map(|category| category.dirs()) {
        let text = folder.get_file(folder.path().join("tool.yaml")).unwrap().contents_utf8().unwrap();
        let Manifest { id, category, examples } = serde_saphyr::from_str(text).unwrap();
        assert!(folder.path().iter().eq([&*category, &*id]), "{id} is in the wrong folder");

        let office = Office::with(&[&id]).await;
        let actions = office.ceo.tool(&id).unwrap().actions;
        let shown: BTreeSet<_> = examples.iter().map(|example| &example.action).collect();
        assert_eq!(shown, actions.iter().map(|action| &action.name).collect(), "{id}");

        for Example { action, description, arguments } in examples {
            let outcome = match actions.iter().find(|known| known.name == action).unwrap().risk {
                Risk::Destructive => office.approved(&id, &action, arguments).await,
                Risk::Read | Risk::Write => office.call(&id, &action, arguments).await,
            };
            assert_eq!(outcome.status, Status::Success, "{id}: {description} {outcome:?}");
        }
        with_manifest.insert(id);
    }
    assert_eq!(with_manifest, toolroom_tools::all().iter().map(|tool| tool.id.into()).collect());
}

#[test]
fn every_action_describes_its_arguments_and_takes_no_others() {
    for tool in toolroom_tools::all() {
        for spec in tool.actions.iter().map(|action| action.spec()) {
            let name = format!("{}_{}", tool.id, spec.name);
            assert!(spec.description.ends_with('.'), "{name}");
            assert_eq!(spec.input_schema["additionalProperties"], false, "{name}");
            for (argument, schema) in spec.input_schema["properties"].as_object().unwrap() {
                assert!(schema["description"].is_string(), "{name}: {argument}");
            }
        }
    }
}
