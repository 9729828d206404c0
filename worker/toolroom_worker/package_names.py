"""Which package provides an import."""

import re

# The first is the one to install. The others provide the same import, so declaring one of them is enough.
_PROVIDERS = {
    "Bio": "biopython",
    "Crypto": "pycryptodome pycrypto",
    "Cryptodome": "pycryptodomex",
    "MySQLdb": "mysqlclient",
    "OpenSSL": "pyopenssl",
    "PIL": "pillow",
    "Levenshtein": "levenshtein python-levenshtein",
    "atlassian": "atlassian-python-api",
    "attr": "attrs",
    "barcode": "python-barcode",
    "bs4": "beautifulsoup4 bs4",
    "bson": "pymongo bson",
    "cassandra": "cassandra-driver",
    "cv2": "opencv-python-headless opencv-python opencv-contrib-python opencv-contrib-python-headless",
    "databricks.sdk": "databricks-sdk",
    "databricks.sql": "databricks-sql-connector",
    "dateutil": "python-dateutil",
    "decouple": "python-decouple",
    "discord": "discord-py py-cord",
    "dns": "dnspython",
    "docx": "python-docx",
    "dotenv": "python-dotenv",
    "faiss": "faiss-cpu faiss-gpu",
    "ffmpeg": "ffmpeg-python",
    "firecrawl": "firecrawl-py",
    "fitz": "pymupdf",
    "fpdf": "fpdf2 fpdf",
    "frontmatter": "python-frontmatter",
    "git": "gitpython",
    "github": "pygithub",
    "gitlab": "python-gitlab",
    "google.api_core": "google-api-core",
    "google.auth": "google-auth",
    "google.genai": "google-genai",
    "google.generativeai": "google-generativeai",
    "google.oauth2": "google-auth",
    "google.protobuf": "protobuf",
    "googleapiclient": "google-api-python-client",
    "gridfs": "pymongo",
    "grpc": "grpcio",
    "impala": "impyla",
    "jenkins": "python-jenkins",
    "jose": "python-jose",
    "jwt": "pyjwt",
    "kafka": "kafka-python",
    "ldap": "python-ldap",
    "magic": "python-magic",
    "markdown_it": "markdown-it-py",
    "mpl_toolkits": "matplotlib",
    "multipart": "python-multipart",
    "mysql": "mysql-connector-python",
    "nacl": "pynacl",
    "newspaper": "newspaper4k newspaper3k",
    "nmap": "python-nmap",
    "odf": "odfpy",
    "opensearchpy": "opensearch-py",
    "paho": "paho-mqtt",
    "pdfminer": "pdfminer-six",
    "pkg_resources": "setuptools",
    "pptx": "python-pptx",
    "psycopg": "psycopg[binary] psycopg",
    "psycopg2": "psycopg2-binary psycopg2",
    "pydantic_core": "pydantic",
    "pylab": "matplotlib",
    "readability": "readability-lxml",
    "rblxopencloud": "rblx-open-cloud",
    "ruamel": "ruamel-yaml",
    "serial": "pyserial",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "slack": "slack-sdk slackclient",
    "slugify": "python-slugify",
    "snowflake": "snowflake-connector-python",
    "socketio": "python-socketio",
    "socks": "pysocks",
    "speech_recognition": "speechrecognition",
    "tavily": "tavily-python",
    "telegram": "python-telegram-bot",
    "usb": "pyusb",
    "weaviate": "weaviate-client",
    "websocket": "websocket-client",
    "whisper": "openai-whisper",
    "whois": "python-whois",
    "yaml": "pyyaml",
    "zmq": "pyzmq",
}
# Namespaces that many packages share, and how many parts of an import make the package's name.
_NAMESPACES = {
    "azure.ai": 3,
    "azure.data": 3,
    "azure.keyvault": 3,
    "azure.mgmt": 3,
    "azure.monitor": 3,
    "azure.storage": 3,
    "azure": 2,
    "google.cloud": 3,
    "google": 2,
}
# These come with a platform or a newer Python, so a package of that name would be a stranger's.
_NO_PACKAGE = {"cml", "cmlapi", "tomllib", "win32api", "win32com", "win32con"}


def providers(dotted: str) -> list[str]:
    """The packages that may provide an import, the likeliest first. Empty when there is no telling."""
    parts = dotted.split(".")
    prefixes = [".".join(parts[:2]), parts[0]]
    for prefix in prefixes:
        if prefix in _PROVIDERS:
            return _PROVIDERS[prefix].split()
    length = next((_NAMESPACES[prefix] for prefix in prefixes if prefix in _NAMESPACES), 1)
    name = re.sub(r"_v\d\w*$", "", "-".join(parts[:length])) if length > 1 else parts[0]
    if len(parts) < length or name in _NO_PACKAGE or not re.fullmatch(r"[A-Za-z]([\w-]*[A-Za-z0-9])?", name, re.ASCII):
        return []
    name = name.replace("_", "-").lower()
    endings = ("api", "binary", "client", "py", "python", "sdk")
    return [name, f"python-{name}", f"py{name}", *(f"{name}-{ending}" for ending in endings)]
