//! The user's settings for pip and uv, as far as the sandbox of an install has to let them work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use toolroom_kit::Secret;
use toolroom_kit::http::Url;

const USUAL_HOSTS: [&str; 2] = ["https://pypi.org", "https://files.pythonhosted.org"];

#[rustfmt::skip]
const VARIABLES: [&str; 23] = [
    "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "PIP_NO_INDEX", "PIP_CERT", "PIP_CLIENT_CERT",
    "PIP_TRUSTED_HOST", "PIP_DEFAULT_TIMEOUT", "PIP_TIMEOUT",
    "UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS", "UV_NO_INDEX",
    "UV_INDEX_STRATEGY", "UV_INSECURE_HOST", "UV_NATIVE_TLS", "UV_HTTP_TIMEOUT", "UV_EXCLUDE_NEWER", "UV_OFFLINE",
    "UV_NO_BUILD", "SSL_CLIENT_CERT",
];

pub(super) struct Index {
    pub variables: Vec<(String, Secret)>,
    /// The least binding first.
    pub pip_configs: Vec<PathBuf>,
    pub uv_config: Option<PathBuf>,
    /// Those, and the certificates and folders of wheels that the settings name.
    pub files: Vec<PathBuf>,
    /// The addresses that the settings name, which may be private ones.
    pub hosts: Vec<Url>,
}

impl Index {
    pub fn of(environment: &dyn Fn(&str) -> Option<String>) -> Self {
        static PLACE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?m)(?:^|[\s="'])((?:https?://|file://|/)[^\s"',]+)"#).expect("it is a pattern")
        });
        let path = |name: &str| environment(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let in_home = |within: &str| path("HOME").map(|home| home.join(within));
        let in_config = |within: &str| path("XDG_CONFIG_HOME").or_else(|| in_home(".config")).map(|it| it.join(within));
        let pip_configs = [
            Some("/etc/xdg/pip/pip.conf".into()),
            Some("/etc/pip.conf".into()),
            in_home(".pip/pip.conf"),
            in_home("Library/Application Support/pip/pip.conf"),
            in_config("pip/pip.conf"),
            path("APPDATA").map(|folder| folder.join("pip/pip.ini")),
            path("PIP_CONFIG_FILE"),
        ];
        let pip_configs: Vec<PathBuf> = pip_configs.into_iter().flatten().filter(|file| file.is_file()).collect();
        let uv_configs = [path("UV_CONFIG_FILE"), in_config("uv/uv.toml"), Some("/etc/uv/uv.toml".into())];
        let uv_config = uv_configs.into_iter().flatten().find(|file| file.is_file());
        let variables: Vec<_> =
            VARIABLES.iter().filter_map(|name| Some((name.to_string(), environment(name)?))).collect();

        let mut files: Vec<_> = pip_configs.iter().chain(&uv_config).cloned().collect();
        let texts = files.iter().filter_map(|file| fs::read_to_string(file).ok());
        let texts: Vec<_> =
            texts.chain(variables.iter().map(|(_, value)| value.clone())).chain(USUAL_HOSTS.map(Into::into)).collect();
        // uv's cache and the like are named there too, and are no business of a build script.
        let lines = texts
            .iter()
            .flat_map(|text| text.lines())
            .filter(|line| !line.contains("-dir") && !line.trim_start().starts_with(['#', ';']));
        let mut hosts = Vec::new();
        for place in lines.flat_map(|line| PLACE.captures_iter(line)).map(|found| found.extract::<1>().1[0]) {
            match Url::parse(place) {
                Ok(url) if url.scheme() == "file" => files.extend(url.to_file_path()),
                Ok(url) => hosts.push(url),
                Err(_) => files.push(Path::new(place).into()),
            }
        }
        let variables = variables.into_iter().map(|(name, value)| (name, Secret::new(value))).collect();
        Self { variables, pip_configs, uv_config, files, hosts }
    }
}
