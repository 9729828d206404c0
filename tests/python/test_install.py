"""Real uv, against a package index on loopback."""

import hashlib
import io
import json
import platform
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from host import Worker
from servers import Site

UV = str(Path(sys.executable).with_name("uv"))
PLATFORM = f"{'macosx_11_0' if sys.platform == 'darwin' else 'musllinux_1_1'}_{platform.machine()}"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def wheel(name, version="1.0", requires=""):
    info = f"{name}-{version}.dist-info"
    files = {
        f"{name}.py": "",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        + (requires and f"Requires-Dist: {requires}\n"),
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    return f"{name}-{version}-py3-none-any.whl", zipped(files)


def uv_wheel(version, tag=PLATFORM):
    program = f'#!/bin/sh\n# {version}\nexec "{UV}" "$@"\n'
    return f"uv-{version}-py3-none-{tag}.whl", zipped({f"uv-{version}.data/scripts/uv": program})


def publish(site, *wheels):
    for filename, content in wheels:
        site.pages[f"/files/{filename}"] = content
        page = f"/simple/{filename.partition('-')[0]}/"
        link = f'<a href="../../files/{filename}#sha256={hashlib.sha256(content).hexdigest()}">{filename}</a>'
        site.pages[page] = site.pages.get(page, "") + link
    return f"{site.url}/simple"


@pytest.fixture
def install(tmp_path, stack, proxy):
    """Installs, and gives the worker with its `ended` line. Any address but loopback meets a proxy that refuses."""

    def install(packages, guessed=(), uv=UV, pip=(), uv_toml=None, **variables):
        environment, uv_folder = tmp_path / "env", tmp_path / "uv"
        environment.mkdir(exist_ok=True)
        uv_folder.mkdir(exist_ok=True)
        configs = [tmp_path / f"pip{number}.conf" for number in range(len(pip))]
        for path, text in zip(configs, pip, strict=True):
            path.write_text(text)
        (tmp_path / "uv.toml").write_text(uv_toml or "")
        variables |= {**proxy.variables, "no_proxy": "127.0.0.1", "HOME": str(tmp_path), "UV_HTTP_RETRIES": "0"}
        request = {"packages": packages, "guessed": list(guessed), "pip_configs": list(map(str, configs))}
        request |= {"uv": uv or str(uv_folder / "uv"), "uv_config": uv_toml and str(tmp_path / "uv.toml")}
        progress = []
        for job in [("get-uv", uv_folder)] * bool(packages and not uv) + [("install", environment)]:
            worker = stack.enter_context(Worker(*job, variables=variables))
            worker.progress = progress
            worker.ended = worker.job(request)
            if "error" in worker.ended:
                break
        worker.installed = sorted(path.stem for path in environment.glob("lib/*/site-packages/*.dist-info"))
        return worker

    return install


def test_no_packages_need_no_uv(install, tmp_path, proxy):
    assert install([], uv=None).ended == {"result": {}}
    said = subprocess.check_output([tmp_path / "env/bin/python", "-c", "import sys; print(sys.prefix, sys.version)"])
    assert said.decode() == f"{tmp_path / 'env'} {sys.version}\n"
    assert (list((tmp_path / "uv").iterdir()), proxy.seen) == ([], [])


def test_packages_are_installed_compiled_and_reported(install, site, tmp_path):
    index = publish(site, wheel("alpha", requires="beta"), wheel("beta"))
    worker = install(["alpha"], PIP_INDEX_URL=index, PIP_FIND_LINKS=str(tmp_path / "absent"))
    assert (worker.ended, worker.installed) == ({"result": {}}, ["alpha-1.0", "beta-1.0"])
    assert list(tmp_path.glob("env/lib/*/site-packages/__pycache__/alpha.*.pyc"))
    assert "Installing alpha" in worker.progress
    assert any(line.startswith("Installed 2 packages") for line in worker.progress)


def test_a_bad_guess_fails_nothing_and_moves_no_pin(install, site):
    wheels = wheel("alpha"), wheel("alpha", "2.0"), wheel("good"), wheel("pushy", requires="alpha>=2")
    guessed = ["absent", "good", "pushy"]
    worker = install(["alpha==1.0", *guessed], guessed, PIP_INDEX_URL=publish(site, *wheels))
    assert (worker.ended, worker.installed) == ({"result": {}}, ["alpha-1.0", "good-1.0"])
    assert [line.partition(":")[0] for line in worker.progress if "Left" in line] == [
        "Left out absent",
        "Left out pushy",
    ]


def test_a_declared_package_that_is_missing_fails_with_uvs_reason(install, site):
    error = install(["absent", "good"], ["good"], PIP_INDEX_URL=publish(site, wheel("good"))).ended["error"]
    assert error["code"] == "install_failed"
    assert "absent was not found" in error["message"].replace("`", "")


@pytest.mark.parametrize("index", ["https://index.test/simple", "http://index.test/simple", "wrong password"])
def test_an_index_that_cannot_be_used_is_not_taken_for_a_bad_guess(install, site, index):
    site.authorization = "Basic right"
    if index == "wrong password":
        index = publish(site, wheel("good")).replace("//", "//me:hunter2@")
    worker = install(["good"], ["good"], PIP_INDEX_URL=index)
    assert worker.ended["error"]["code"] == "install_failed"
    assert "hunter2" not in str([worker.ended, worker.progress, worker.stderr()])


@pytest.mark.parametrize(
    ("settings", "version"),
    [
        ({"pip": ["[global]\nindex-url = {1}", "[global]\nindex_url = {2}"]}, 2),
        ({"pip": ["[install]\nindex-url = {1}", "[global]\nindex-url = {2}"]}, 1),
        ({"pip": ["[global]\nindex-url = {1}"], "PIP_INDEX_URL": "{2}"}, 2),
        ({"pip": ["[global]\nindex-url = {0}\nextra-index-url =\n  {0}\n  {2}"]}, 2),
        ({"PIP_INDEX_URL": "{1}", "UV_DEFAULT_INDEX": "{2}"}, 2),
        ({"PIP_INDEX_URL": "{1}", "uv_toml": '[[index]]\nurl = "{2}"\ndefault = true'}, 2),
        ({"PIP_INDEX_URL": "{1}", "uv_toml": '[pip]\nindex-url = "{2}"'}, 2),
        ({"PIP_INDEX_URL": "{1}", "uv_toml": "concurrent-downloads = 1"}, 1),
    ],
)
def test_the_index_is_the_one_that_the_user_chose(install, stack, tmp_path, settings, version):
    indexes = [publish(stack.enter_context(Site()))]
    indexes += [publish(stack.enter_context(Site()), wheel("alpha", f"{n}.0"), uv_wheel(f"{n}.0.0")) for n in (1, 2)]
    filled = {
        key: [text.format(*indexes) for text in value] if key == "pip" else value.format(*indexes)
        for key, value in settings.items()
    }
    assert install(["alpha"], uv=None, **filled).installed == [f"alpha-{version}.0"]
    assert f"# {version}.0.0" in (tmp_path / "uv/uv").read_text()


def test_a_folder_of_wheels_with_no_index(install, write, proxy):
    folder = write(dict([wheel("alpha"), uv_wheel("1.0.0")]))
    worker = install(["alpha"], uv=None, pip=[f"[global]\nno-index = true\nfind-links = {folder}"])
    assert (worker.installed, proxy.seen) == (["alpha-1.0"], [])


@pytest.mark.parametrize("trust", ["cert = {authority}", "trusted-host = 127.0.0.1"])
def test_a_private_authority_is_trusted_only_when_configured(install, tls_site, trust):
    config = f"[global]\nindex-url = {publish(tls_site, wheel('alpha'), uv_wheel('1.0.0'))}\n"
    for uv in (None, UV):
        assert "certificate" in install(["alpha"], uv=uv, pip=[config]).ended["error"]["message"]
    config += trust.format(authority=tls_site.authority)
    assert install(["alpha"], uv=None, pip=[config]).installed == ["alpha-1.0"]


def test_the_newest_fitting_uv_is_fetched_with_the_indexs_password(install, site):
    site.authorization = "Basic bWU6aHVudGVyMg=="
    others = uv_wheel("0.9.0"), uv_wheel("0.12.0rc1"), uv_wheel("0.13.0", "win_amd64"), uv_wheel("0.11.0")
    index = publish(site, wheel("alpha"), uv_wheel("0.10.0"), *others).replace("//", "//me:hunter2@")
    files = [{"url": f"/files/{name}", "yanked": "0.11" in name} for name, _ in (*others, uv_wheel("0.10.0"))]
    site.pages["/simple/uv/"] = (json.dumps({"files": files}), "application/vnd.pypi.simple.v1+json")
    worker = install(["alpha"], uv=None, PIP_INDEX_URL=index)
    assert worker.installed == ["alpha-1.0"]
    assert "Downloading uv 0.10.0" in worker.progress
    assert "hunter2" not in str(worker.progress)


def test_a_uv_that_does_not_match_its_hash_is_not_kept(install, site, tmp_path):
    index = publish(site, uv_wheel("1.0.0"))
    site.pages[f"/files/{uv_wheel('1.0.0')[0]}"] = uv_wheel("6.6.6")[1]
    assert "does not match the sha256" in install(["alpha"], uv=None, PIP_INDEX_URL=index).ended["error"]["message"]
    assert list((tmp_path / "uv").iterdir()) == []
