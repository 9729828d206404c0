//! Where a tool's files come from: a folder, a lone file, a zip or a git repository.

use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::percent_decode_str;
use toolroom_kit::http::Url;
use toolroom_kit::{Failure, Result, Secret};
use toolroom_sandbox::Job;

use super::Ceo;
use super::packing::{self, Packed};
use crate::home::cannot;
use crate::off_thread;

const CLONE_TIME: Duration = Duration::from_mins(5);

pub(super) enum Source {
    Files(Files),
    /// An OpenAPI document.
    Document(PathBuf),
}

pub(super) struct Files {
    /// What its author called its folder.
    pub name: String,
    /// Names its manifest in a problem.
    pub manifest: String,
    pub files: Vec<Packed>,
}

/// Whether `text` is the address of a repository rather than a path.
pub fn is_git_address(text: &str) -> bool {
    text.contains("://") || text.starts_with("git@")
}

impl Ceo {
    pub(super) async fn fetch(&self, given: &Path) -> Result<Source> {
        if let Some(address) = given.to_str().filter(|text| is_git_address(text)) {
            return self.clone_repository(address).await.map(Source::Files);
        }
        if given.is_relative() {
            return Err(Failure::not_found(format!("There is no file or folder `{}`.", given.display())));
        }
        let path = given.parent().filter(|_| given.ends_with("tool.yaml")).unwrap_or(given);
        let path = dunce::canonicalize(path).map_err(cannot("open", path))?;
        if self.company.home().path().starts_with(&path) {
            return Err(Failure::invalid(format!("{} contains Toolroom's home.", path.display())));
        }
        off_thread(move || read(path)).await
    }

    /// git runs in the sandbox, with none of the user's keys or settings.
    async fn clone_repository(&self, address: &str) -> Result<Files> {
        let mut url = Url::parse(address)
            .ok()
            .filter(|url| ["https", "http", "file"].contains(&url.scheme()))
            .ok_or_else(|| {
                Failure::invalid("A tool is cloned from an `https://` or `file://` address.")
                    .hint("For a repository that needs your keys, clone it yourself and add the folder.")
            })?;
        if url.password().is_some() || !url.username().is_empty() {
            return Err(Failure::invalid("The address has a name or a password in it.")
                .hint("Clone it yourself and add the folder."));
        }
        let branch =
            url.fragment().map(|branch| format!("--branch={}", percent_decode_str(branch).decode_utf8_lossy()));
        url.set_fragment(None);
        let last = url.path().trim_end_matches('/').trim_end_matches(".git").trim_end_matches('/').rsplit('/').next();
        let name = percent_decode_str(last.unwrap_or_default()).decode_utf8_lossy().into_owned();

        let draft = self.company.home().draft()?;
        let clone = ["git", "-c", "safe.directory=*", "clone", "--quiet", "--single-branch"]
            .map(String::from)
            .into_iter()
            .chain(branch);
        let mut job = Job {
            argv: clone.chain(["--".into(), url.to_string(), ".".into()]).collect(),
            variables: vec![("GIT_TERMINAL_PROMPT".into(), Secret::new("0"))],
            workdir: Some(draft.path().into()),
            read: url.to_file_path().into_iter().filter(|_| url.scheme() == "file").collect(),
            write: vec![draft.path().into()],
            // A clone runs none of the repository's code.
            unconfined: self.company.sandbox.check().is_err(),
            ..Job::default()
        };
        let download = self.company.download([&url]);
        download.connect(&mut job);
        let ended = self.company.sandbox.start(job).await?.finish(&[], tokio::time::sleep(CLONE_TIME)).await;
        if let Some(failure) = ended.failure() {
            let said = if ended.limit.is_some() { &failure.message } else { ended.stderr.trim() };
            return Err(download.explain(Failure::new("clone_failed", format!("{url} could not be cloned. {said}"))));
        }
        let files = off_thread(move || packing::read_folder(draft.path())).await?;
        Ok(Files { name, manifest: format!("The tool.yaml of {url}"), files })
    }
}

fn read(path: PathBuf) -> Result<Source> {
    let text = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    let (name, files) = match &*text(path.extension()).to_lowercase() {
        _ if path.is_dir() => (text(path.file_name()), packing::read_folder(&path)?),
        "zip" => packing::read_zip(&path).map(|(files, wrapper)| (wrapper.unwrap_or(text(path.file_stem())), files))?,
        "py" => {
            let source = crate::manifest::read(&path, &path.to_string_lossy())?.unwrap_or_default();
            let name = format!("{}.py", text(path.file_stem()));
            (text(path.file_stem()), vec![Packed { name, bytes: source.into(), executable: false }])
        }
        _ => return Ok(Source::Document(path)),
    };
    Ok(Source::Files(Files { name, manifest: path.join("tool.yaml").to_string_lossy().into(), files }))
}
