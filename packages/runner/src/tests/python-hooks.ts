// Files that run inside the project's own Python. PYTHONPATH makes it load `sitecustomize` as it starts.

const siteCustomize = `
import os, sys

HERE = os.path.dirname(os.path.abspath(__file__))
ORIGINAL, COPY = os.environ.get("PLANPROOF_COPY_OF"), os.environ.get("PLANPROOF_COPY")


def in_copy(path):
    is_source = ORIGINAL and (path + os.sep).startswith(ORIGINAL + os.sep) and "site-packages" not in path
    return COPY + path[len(ORIGINAL):] if is_source else path


def add_plugin():
    # The JUnit report is for a script that sets PYTHONPATH anew, and so never comes here.
    options = os.environ.get("PYTEST_ADDOPTS", "")
    os.environ["PYTEST_ADDOPTS"] = options.replace(os.environ.get("PLANPROOF_PYTEST_JUNIT", ""), "")
    if "PLANPROOF_IN_RUNNER" not in os.environ:
        os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, [os.environ.get("PYTEST_PLUGINS"), "planproof_pytest"]))


class Finder:
    """An editable install names the workspace. In a copy, it must give the copy's code."""

    def find_spec(self, name, path=None, target=None):
        if name == "_pytest":
            add_plugin()
        if not ORIGINAL or path is not None:
            return None
        others = [it for it in sys.meta_path if it is not self and hasattr(it, "find_spec")]
        spec = next(filter(None, (it.find_spec(name, None) for it in others)), None)
        if spec is None or not spec.origin or in_copy(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(in_copy(spec.origin)):
            raise ModuleNotFoundError("No module named " + repr(name), name=name)
        from importlib.util import spec_from_file_location
        return spec_from_file_location(name, in_copy(spec.origin))


if sys.version_info[0] >= 3:
    sys.path[:] = map(in_copy, sys.path)
    sys.meta_path.insert(0, Finder())
    from importlib.machinery import PathFinder
    shadowed = PathFinder.find_spec("sitecustomize", [it for it in sys.path if it != HERE])
    if shadowed:
        from importlib.util import module_from_spec
        shadowed.loader.exec_module(module_from_spec(shadowed))
`;

// https://docs.pytest.org/en/stable/reference/reference.html#hooks
const plugin = `
import json, os, sys, time
import pytest

REPORT = os.path.join(os.path.dirname(__file__), "..", "reports", "%d.%d.json" % (time.time() * 1e6, os.getpid()))
statuses, collected, broken = {}, set(), []

os.environ["PLANPROOF_IN_RUNNER"] = "1"
os.environ["PYTEST_PLUGINS"] = os.environ["PYTEST_PLUGINS"].replace("planproof_pytest", "").strip(",")
if not {"--version", "-V", "--help", "-h"} & set(sys.argv):
    open(REPORT, "w").close()


def pytest_configure(config):
    config.option.maxfail = 0
    config.option.continue_on_collection_errors = True


def pytest_collection_finish(session):
    collected.update(item.nodeid for item in session.items)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_node_collection_finished(ids):
    collected.update(ids)


def pytest_collectreport(report):
    if report.failed:
        broken.append(report.nodeid.split("::")[0])


def pytest_runtest_logreport(report):
    if statuses.get(report.nodeid) != "failed" and (report.when == "call" or not report.passed):
        statuses[report.nodeid] = "failed" if report.failed else "passed" if report.passed else "skipped"


def pytest_sessionfinish(session):
    # pytest.exit() comes here too, with any exit code that it likes.
    if collected - set(statuses) or (session.exitstatus == 0 and not statuses):
        return
    root = str(getattr(session.config, "rootpath", None) or session.config.rootdir)
    tests = []
    for nodeid, status in [*statuses.items(), *((it, "failed") for it in broken)]:
        file, _, name = nodeid.partition("::")
        name, bracket, values = name.partition("[")
        tests.append({"file": os.path.join(root, file), "name": name.replace("::", " > ") + bracket + values, "status": status})
    with open(REPORT, "w") as out:
        json.dump(tests, out)
`;

export const PYTHON_HOOKS = { 'python/sitecustomize.py': siteCustomize, 'python/planproof_pytest.py': plugin };
