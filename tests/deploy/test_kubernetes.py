"""What deploy/kubernetes.yaml assumes of the binary, which no schema can check."""

import yaml
from contract import ROOT
from product import Server, run

DEPLOYMENT = next(yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text()))
POD = DEPLOYMENT["spec"]["template"]["spec"]
(CONTAINER,) = POD["containers"]
VARIABLES = {variable["name"]: variable["value"] for variable in CONTAINER["env"]}


def test_the_binary_knows_every_variable():
    usage = run("serve", "--help").stdout
    assert [name for name in VARIABLES if f"Env:{name})" not in usage] == []


def test_probes_pass():
    with Server(env=VARIABLES) as server:
        for probe in "readinessProbe", "livenessProbe":
            assert server.get(CONTAINER[probe]["httpGet"]["path"]).status == 200


def test_the_drain_ends_before_the_pod_is_killed():
    sleep = CONTAINER["lifecycle"]["preStop"]["sleep"]["seconds"]
    drain = sleep + float(VARIABLES["TILEPATH_SHUTDOWN_TIMEOUT"])
    assert drain < POD["terminationGracePeriodSeconds"]
