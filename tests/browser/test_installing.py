"""The app as it is installed and hosted, away from the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driving import ROOT, free_port, serving
from tests.browser.visiting import click, go, plot, upload

TABLE = "a,b,c\n1,2,4\n4,1,2\n5,4,8\n2,9,1\n"
PACKAGED = ["app.py", ".streamlit", "pages", "pca_core", "pyproject.toml", "README.md", "LICENSE"]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def copy(name, target):
    if (ROOT / name).is_dir():
        shutil.copytree(ROOT / name, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(ROOT / name, target)


def environment(folder):
    """A new environment that borrows the libraries of this one, but not its editable Eigenlens."""
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/python*/site-packages"))
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if "eigenlens" not in library.name and library.name != "pca_core":
            (packages / library.name).symlink_to(library)
    return folder / "bin"


def assert_themed(page):
    expect(plot(page, "projection")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_have_css("background-color", "rgb(241, 244, 248)")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_themed_app_from_any_directory(source, visit, tmp_path):
    project, elsewhere, offline = tmp_path / "project", tmp_path / "elsewhere", ["--no-deps", "--no-build-isolation"]
    project.mkdir()
    for name in PACKAGED:
        copy(name, project / name)
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", *offline, "-w", tmp_path, project)
        package = next(tmp_path.glob("*.whl"))
        top_level = {name.partition("/")[0] for name in zipfile.ZipFile(package).namelist()}
        assert {name for name in top_level if not name.endswith(".dist-info")} == {"pca_core"}
    else:
        for step in "init", "add .", "-c user.name=test -c user.email=test@example.org commit -m copy":
            run("git", *step.split(), cwd=project)
        package = f"git+{project.as_uri()}"
    scripts = environment(tmp_path / "environment")
    run(scripts / "python", "-m", "pip", "install", *offline, package)
    shutil.rmtree(project)

    (elsewhere / "pages").mkdir(parents=True)
    (elsewhere / "pages" / "__init__.py").write_text("raise SystemExit")
    (elsewhere / "mine.csv").write_text(TABLE)
    with serving([scripts / "eigenlens", "mine.csv", "--no-browser"], cwd=elsewhere) as server:
        page = visit(server.url)
        assert_themed(page)
        expect(page.get_by_role("heading", name="in 4 rows × 3 variables")).to_be_visible()


def test_the_dockerfiles_steps_give_a_healthy_app_whose_deep_links_work_cold(visit, tmp_path):
    steps = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines() if line]
    last, image = dict(steps), tmp_path / "image"
    image.mkdir()
    for name, target in (shlex.split(words) for step, words in steps if step == "COPY"):
        copy(name, image / target)
    settings = dict(words.split("=", 1) for step, words in steps if step == "ENV")
    port = free_port()
    settings |= {"PORT": str(port), "STREAMLIT_SERVER_PORT": "1"}
    settings["PATH"] = f"{environment(tmp_path / 'environment')}{os.pathsep}{os.environ['PATH']}"
    health = json.loads(last["HEALTHCHECK"].partition("CMD")[2])

    assert last["USER"] not in ("root", "0")
    with serving(json.loads(last["CMD"]), settings, image, port) as server:
        run(*health, env=settings)
        page = visit(f"{server.url}/checks")
        expect(page.get_by_text("200MB per file")).to_be_visible()
        go(page, "Export")
        with page.expect_download() as download:
            click(page, "Everything as a zip")
        assert "report.html" in zipfile.ZipFile(download.value.path()).namelist()
        go(page, "Explore")
        assert_themed(page)
    assert subprocess.run(health, env=settings, capture_output=True).returncode


def test_the_documented_proxy_serves_a_sub_path_and_a_dropped_connection_keeps_the_work(visit, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No nginx to try the proxy recipe with.")
    front, ports = free_port(), {"8501": free_port(), "8502": free_port()}
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.DOTALL)[1]
    recipe = re.sub("850[12]", lambda old: str(ports[old[0]]), recipe).replace("listen 80", f"listen 127.0.0.1:{front}")
    folders = "".join(f"{use}_temp_path {use}; " for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    frame = "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
    (tmp_path / "nginx.conf").write_text(f"{frame}{folders}{recipe}}}")
    proxy = [nginx, "-p", str(tmp_path), "-c", "nginx.conf", "-e", "stderr"]

    replica = {"env": {"STREAMLIT_SERVER_BASE_URL_PATH": "pca"}, "path": "/pca"}
    with serving(port=ports["8501"], **replica), serving(port=ports["8502"], **replica):
        with serving(proxy, port=front, path="/pca") as server:
            page = visit(f"{server.url}/")
            upload(page, TABLE + "3,1.25,7.5\n" * 200_000)  # above nginx's default limit of 1 MB
        time.sleep(1)
        with serving(proxy, port=front, path="/pca"):
            expect(page.get_by_test_id("stApp")).to_have_attribute(
                "data-test-connection-state", "CONNECTED", timeout=45_000
            )
            expect(page.get_by_role("heading", name=re.compile("2 components .* 200,004 rows"))).to_be_visible()
            page.get_by_test_id("stNumberInputStepDown").click()
            expect(page.get_by_role("heading", name=re.compile("1 component .* 200,004 rows"))).to_be_visible()
            page.reload()
            expect(page.get_by_text("Your file is no longer here")).to_be_visible(timeout=45_000)
