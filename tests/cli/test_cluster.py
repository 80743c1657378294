"""--ray joins a cluster and never starts one."""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

# The tests' cluster contacts nothing beyond loopback. This was read in the source of Ray 2.50 and 2.61, and is
# worth reading again for a new release:
# - The head asks cloud metadata addresses which cloud it is on, unless its HOME has a ray_bootstrap_config.yaml
#   (`get_cluster_config_to_report` in _common/usage/usage_lib.py).
# - With usage reporting off, a head from `ray start` still posts that fact to Ray's makers, and one from `ray.init`
#   does not (`_report_disabled_usage_sync` in dashboard/modules/usage_stats/usage_stats_head.py). So it is `ray.init`.
# - A node finds its IP by opening a socket towards a public DNS server, unless RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER is 0,
#   on any system (`get_node_ip_address` in _private/services.py). It then takes loopback, and listens only there.
# - Of the accelerator probes, only that for TPUs makes a request, and only on a node that counts some
#   (`_get_current_node_accelerator` in _private/resource_and_label_spec.py). Hence "TPU": 0.
# - A node's agent fetches TPU metrics only from TPU_DEVICE_PLUGIN_ADDR (dashboard/modules/reporter/reporter_agent.py).
#   The cluster inherits none of our variables, so neither that, nor a proxy, nor a setting of Ray's.
SETTINGS = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
HEAD = """
import sys, ray
context = ray.init(
    "local", num_cpus=2, num_gpus=0, resources={"TPU": 0}, include_dashboard=False, object_store_memory=10**8,
    log_to_driver=False,
)
print(context.address_info["gcs_address"], flush=True)
sys.stdin.read()
ray.shutdown()  # its own processes only, where `ray stop` would end every Ray process on the machine
"""
LOOPBACK = {"127.0.0.1", "::1", "::ffff:127.0.0.1"}


@pytest.fixture(scope="module")
def cluster(plugin_env):
    if not find_spec("ray"):
        pytest.skip("Ray is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # short, as the paths of sockets must be
        Path(home, "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
        env = (
            {name: plugin_env[name] for name in ("PATH", "PYTHONPATH")} | SETTINGS | {"HOME": home, "RAY_TMPDIR": home}
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", HEAD], env=env, text=True, **pipes) as head:
            address = head.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            yield SimpleNamespace(address=address, env=env, head=psutil.Process(head.pid))


def test_ray_gives_the_local_results_and_survives_killed_workers(cluster, check_killed_workers):
    check_killed_workers("--ray", cluster.address, env=cluster.env)


def test_ray_filters_shards_as_this_machine_does(cluster, run_apart, write, tmp_path, fragile_model, samples):
    texts = [samples["ferry"], samples["meeting"], "This is POISON."]
    names = [write([{"text": text} for text in texts[:count]], f"{count}.jsonl") for count in (2, 3)]
    options = "-o", "kept", "--removed", "gone", "--model", fragile_model, "--ray", cluster.address, "-n", 1
    result = run_apart("filter", *names, *options, status=1, env=cluster.env)
    assert "5 records in 2 files: 2 removed (40.0%), 3 kept" in result.stderr
    sober, satire, poison = (tmp_path / "3.jsonl").read_text().splitlines(keepends=True)
    assert [(tmp_path / side / "3.jsonl").read_text() for side in ("kept", "gone")] == [sober + poison, satire]


def test_auto_takes_its_address_from_the_environment_and_leaves_the_cluster_up(cluster, run_apart, write, tmp_path):
    name, env = write([{"id": "ferry", "text": "Anna left."}]), cluster.env | {"RAY_ADDRESS": cluster.address}
    run_apart("explain", name, "--ray", "auto", "--report", "report.html", env=env)
    assert "Anna" in (tmp_path / "report.html").read_text()
    family = {process.pid for process in cluster.head.children(recursive=True)}
    listening = {c.laddr.ip for c in psutil.net_connections() if c.status == "LISTEN" and c.pid in family}
    assert set() < listening <= LOOPBACK


@pytest.fixture
def ray_calls(monkeypatch):
    """In place of Ray, which must not be given the chance to start a head. It finds no cluster."""
    calls = []

    def init(address, **options):
        calls.append(address)
        raise ConnectionError("Could not find any running Ray instance.")

    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(init=init))
    for name in "RAY_ADDRESS", "RAY_ENABLE_AUTO_CONNECT", "RAY_USAGE_STATS_ENABLED":
        monkeypatch.setenv(name, "")
    return calls


@pytest.mark.parametrize("address", ["local", "LOCAL", " local", "", "local://", "plugin://name:1", "no-port"])
def test_an_address_that_could_start_a_cluster_is_refused(run, write, ray_calls, monkeypatch, address):
    name = write([{"text": "Anna left."}])
    assert "--processes" in run("score", name, "--ray", address, status=2).stderr
    if address:
        monkeypatch.setenv("RAY_ADDRESS", address)
        assert "RAY_ADDRESS is" in run("score", name, "--ray", "auto", status=2).stderr
    assert ray_calls == []


def test_with_no_cluster_nothing_is_started_or_written(run, write, ray_calls, tmp_path):
    result = run("score", write([{"text": "Anna left."}]), "--ray", "auto", "-o", "out.csv", status=2)
    assert "No Ray cluster could be joined" in result.stderr
    assert (ray_calls, [path.name for path in tmp_path.iterdir()]) == (["auto"], ["in.jsonl"])
