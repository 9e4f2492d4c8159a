import pytest

from prscrape import model
from prscrape.model import Actor, Comment, Event, Review
from prscrape.outputs.formats import Format, write_many, write_one


@pytest.fixture
def pr():
    ana, ben, bot = Actor("ana"), Actor("ben"), Actor("dependabot", is_bot=True)
    approval = Review(ben, state="APPROVED", body="Ship it", submitted_at="2024-05-02T08:00:00Z")
    thread = model.ReviewThread(
        "src/app.py", line=12, is_resolved=False, diff_hunk="-old\n+new", comments=[Comment(ben, body="Why?")]
    )
    return model.PullRequest(
        number=7,
        title="[docs] fix [/api] :bug:",
        url="https://github.com/acme/widgets/pull/7",
        state="OPEN",
        body="Returns a Vec<T>.\n\n<details><summary>Notes</summary>\nFolded words\n</details>",
        author=bot,
        repository=model.Repository("acme/widgets"),
        base_ref_name="main",
        head_ref_name="fix_api",
        additions=1200,
        deletions=3,
        labels=[model.Label("bug", color="d73a4a"), model.Label("good first issue")],
        comments=[Comment(ana, body="First word"), Comment(ana, body="Last word")],
        reviews=[approval],
        latest_opinionated_reviews=[approval],
        review_threads=[thread],
        status_check_rollup=[model.Check("lint", "CI", "COMPLETED", "FAILURE"), model.Check("docs")],
        timeline=[Event("IssueComment", ana), Event("PullRequestReview", ben), Event("IssueComment", ana)],
        page=model.Page(format="html", missing=["files"], partial=["comments"], hidden_items=4),
    )


@pytest.fixture
def viewed(capsys):
    def view(pr, format, fields=(), comments=True):
        write_one(pr, Format(format), fields, comments=comments)
        return capsys.readouterr().out

    return view


@pytest.fixture
def listed(capsys):
    def list_(records, format, fields=()):
        write_many(records, Format(format), fields)
        return capsys.readouterr().out

    return list_


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLUMNS", "80")
