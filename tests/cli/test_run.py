"""docenrich run."""

import io
import json
import os
import subprocess
import sys

import pytest

from docenrich.cli import batch
from docenrich.cli.main import COMMANDS, main
from tests.contract import PROBES
from tests.testing import processors

APPEND = processors.__file__
SESSION = str(PROBES / "ContractSession.py")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs in a folder that holds a.txt and b.txt. Gives the status, the lines and standard error."""
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(name)

    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["run", *arguments])
        out, error = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], error

    return call


def test_one_line_per_input_in_order(run, tmp_path):
    status, lines, error = run(APPEND, "b.txt", "-p", "Suffix==${x}", "a.txt", "-a", "x = é")
    assert (status, error) == (0, "")
    assert [list(line) for line in lines] == [["input", "relationship", "attributes", "content"]] * 2
    assert [(line["input"], line["content"]) for line in lines] == [("b.txt", "b=é"), ("a.txt", "a=é")]
    assert lines[0]["attributes"].items() >= {"filename": "b.txt", "absolute.path": f"{tmp_path}/"}.items()


@pytest.mark.parametrize("files", [[], ["-"]])
def test_standard_input(run, files):
    _, [line], _ = run(APPEND, *files, "-a", "filename=given.txt", stdin="a\u2028\x85b".encode())
    assert (line["input"], line["attributes"]["filename"], line["content"]) == (
        "-",
        "given.txt",
        "a\u2028\x85b!",
    )


def test_a_folder_is_walked_as_getfile_does(run, tmp_path):
    (tmp_path / "sub").mkdir()
    for name in (b"sub/caf\xe9.txt", b"sub/.hidden"):
        (tmp_path / os.fsdecode(name)).write_text("c")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    _, lines, _ = run(APPEND, ".")
    assert [(line["attributes"]["path"], line["input"]) for line in lines] == [
        ("/", "a.txt"),
        ("/", "b.txt"),
        ("sub/", "sub/caf\ufffd.txt"),
    ]


def test_a_broken_link_in_a_folder_fails_alone(run, tmp_path):
    (tmp_path / "again").symlink_to("again")
    assert [line["relationship"] for line in run(APPEND, ".")[1]] == ["success", "failure", "success"]


@pytest.mark.parametrize("tasks", ["1", "4"])
def test_an_unreadable_file_is_a_failure_in_its_place(run, tasks):
    names = ["no", "a.txt", "nor", "not", "b.txt", "none"] * 5
    status, lines, error = run(APPEND, *names, "--tasks", tasks)
    assert status == 1
    assert [(line["input"], line["relationship"] == "success") for line in lines] == [
        (n, "." in n) for n in names
    ]
    assert lines[0]["attributes"]["error.code"] == "input.unreadable"
    assert "cannot read no: No such file" in error


@pytest.mark.parametrize(("action", "relationship"), [("fail", "failure"), ("retry", "retry")])
def test_a_failure_is_a_line_and_status_1(run, action, relationship):
    status, [line], error = run(SESSION, "a.txt", "-a", f"do={action}")
    assert (status, line["relationship"], line["content"]) == (1, relationship, "a")
    assert line["attributes"]["error.code"] in error
    assert "extras" not in line


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (b"%PDF-1.4\n1 0 obj\n", None),
        (bytes(range(256)), None),
        ("Größe".encode("utf-16"), "Größe"),
        (b"", ""),
    ],
)
def test_content_is_text_or_null(run, content, shown):
    assert run(SESSION, "-a", "do=fail", stdin=content)[1][0]["content"] == shown


@pytest.mark.parametrize(("limit", "content"), [("5 B", None), ("1 KB", "LARGE FILE")])
def test_a_large_file_is_read_only_if_it_is_within_the_limit(run, tmp_path, monkeypatch, limit, content):
    monkeypatch.setattr(batch, "_READ_AT_ONCE", 5)
    (tmp_path / "large").write_text("large file")
    assert run(SESSION, "large", "-p", f"Maximum Input Size={limit}")[1][0]["content"] == content


def test_further_outputs_are_in_the_inputs_line(run):
    _, [line], _ = run(SESSION, "a.txt", "-a", "do=extras")
    assert [(extra["relationship"], extra["content"]) for extra in line["extras"]] == [
        ("success", "extra"),
        ("success", "a"),
    ]


def test_a_rollback_is_a_failure(run):
    status, [line], _ = run(APPEND, "a.txt", "-a", "to=nowhere")
    assert (status, line["relationship"]) == (1, "failure")


def test_what_a_processor_prints_goes_to_standard_error(run):
    assert run(APPEND, "a.txt", "-a", "yield=yes")[2] == "yielding\n"


def test_record_services_go_by_nifis_names(run):
    services = ["-p", "Record Reader=CSVReader", "-p", "Record Writer=CSVRecordSetWriter"]
    assert (
        run(str(PROBES / "ContractRecords.py"), *services, stdin=b"n\n1\n2\n")[1][0]["content"] == "n\n2\n4\n"
    )


def test_a_source_runs_until_it_has_nothing_more(run):
    status, lines, _ = run(str(PROBES / "ContractSource.py"))
    assert (status, [(line["input"], line["content"]) for line in lines]) == (0, [(None, "call 1")])


def test_a_source_that_fails_gives_status_1(run, tmp_path):
    (tmp_path / "Failing.py").write_text(
        (PROBES / "ContractSource.py").read_text().replace("call == 3", "call == 2")
    )
    status, lines, error = run("Failing.py")
    assert (status, len(lines)) == (1, 1)
    assert "broken" in error


def test_query_solr_takes_display_names_and_gives_its_facets(run, solr_server):
    solr_server.add([{"id": "1", "topic_s": "soil"}, {"id": "2", "topic_s": "rice"}])
    solr_server.commit()
    settings = [f"Solr Location={solr_server.core_url}", "Solr Query=id:2", "Return Type=Records"]
    settings += ["facet=true", "facet.field=topic_s"]
    status, [line], _ = run("QuerySolr", *(f"-p{setting}" for setting in settings))
    assert (status, line["relationship"], json.loads(line["content"])["id"]) == (0, "results", "2")
    assert [extra["relationship"] for extra in line["extras"]] == ["facets"]


def test_get_solr_runs_to_the_end_and_reports_an_outage(run, solr_server):
    solr_server.add([{"id": str(n), "at_dt": f"2020-01-0{n}T00:00:00Z"} for n in range(1, 6)])
    solr_server.commit()
    settings = [
        f"Solr Location={solr_server.core_url}",
        "Date Field=at_dt",
        "Return Type=Records",
        "Batch Size=2",
    ]
    arguments = ["GetSolr", *(f"-p{setting}" for setting in settings)]
    status, lines, _ = run(*arguments)
    records = [json.loads(record) for line in lines for record in line["content"].splitlines()]
    assert (status, [record["id"] for record in records]) == (0, list("12345"))
    solr_server.down()
    assert run(*arguments)[:2] == (1, [])


def test_limit(run):
    assert len(run(APPEND, "a.txt", "b.txt", "--limit", "1")[1]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["semaphoreclassifier"], "Did you mean SemaphoreClassifier?"),
        ([APPEND, "-p", "suffix=x"], "Did you mean 'Suffix'?"),
        ([SESSION, "-p", "Maximum Input Size=lots"], "such as 10 MB"),
        ([SESSION, "-p", "Record Reader=json"], "Try JsonTreeReader or CSVReader"),
        ([str(PROBES / "ContractSource.py"), "a.txt"], "takes no files"),
    ],
)
def test_bad_settings_are_explained_before_any_input_is_read(run, arguments, message):
    status, lines, error = run(*arguments)
    assert (status, lines) == (2, [])
    assert message in error


def test_a_property_without_a_name_is_not_repeated(run, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(APPEND, "-p", "hunter2")
    error = capsys.readouterr().err
    assert "NAME=VALUE" in error
    assert "hunter2" not in error


def test_the_properties_can_be_listed(capsys):
    assert main(["run", APPEND, "--list-properties"]) == 0
    assert capsys.readouterr().out.startswith("Suffix (default: !)\n    What to append.\nPIN\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: docenrich {command}" in capsys.readouterr().out


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "a.txt").write_text("a" * 100_000)
    command = [sys.executable, "-m", "docenrich", "run", APPEND, *[tmp_path / "a.txt"] * 20]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["relationship"] == "success"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
