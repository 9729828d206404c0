use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use toolroom_kit::{Files, Result, WorkPath};

use crate::support::*;

#[derive(Debug, Clone)]
enum Step {
    Write(WorkPath, String),
    Append(WorkPath, String),
    CreateDir(WorkPath),
    Copy(WorkPath, WorkPath),
    Rename(WorkPath, WorkPath),
    Remove(WorkPath),
}

impl Step {
    fn take(&self, files: &dyn Files) -> Result<()> {
        match self {
            Self::Write(path, text) => files.write(path, &mut text.as_bytes()).map(drop),
            Self::Append(path, text) => files.append(path, text.as_bytes()).map(drop),
            Self::CreateDir(path) => files.create_dir(path),
            Self::Copy(from, to) => files.copy(from, to).map(drop),
            Self::Rename(from, to) => files.rename(from, to),
            Self::Remove(path) => files.remove(path),
        }
    }
}

/// Few names and short texts, so that steps often meet.
fn step() -> impl Strategy<Value = Step> {
    let place = || "[abcd](/[abc]){0,1}".prop_map(|name| path(&name));
    prop_oneof![
        1 => (place(), "[xy]{0,2}").prop_map(|(path, text)| Step::Write(path, text)),
        1 => (place(), "[xy]{0,2}").prop_map(|(path, text)| Step::Append(path, text)),
        1 => place().prop_map(Step::CreateDir),
        1 => (place(), place()).prop_map(|(from, to)| Step::Copy(from, to)),
        3 => (place(), place()).prop_map(|(from, to)| Step::Rename(from, to)),
        3 => place().prop_map(Step::Remove),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_calls_undo_to_the_trees_they_started_from(calls in vec(vec(step(), 1..15), 1..4)) {
        let site = Site::with(&[("a/a", "x"), ("b", "y")]);
        site.link("c", "a");
        site.link("a/b", "../b");
        site.set_mode("a", 0o710);
        site.set_mode("b", 0o700);

        let mut history = Vec::new();
        for call in calls {
            let (before, log) = (site.tree(), Log::with_room(u64::MAX));
            let files = site.workspace.files(log.clone());
            for step in call {
                let recorded = log.steps().len();
                if step.take(&files).is_err() {
                    prop_assert_eq!(log.steps().len(), recorded, "{:?} failed halfway", step);
                }
            }
            history.push((before, log.steps()));
        }
        for (before, steps) in history.into_iter().rev() {
            site.workspace.undo(&steps)?;
            prop_assert_eq!(site.tree(), before);
        }
    }
}
