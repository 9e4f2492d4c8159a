"""Every row of every table, through the whole pipeline. A row that cannot match, or is shadowed, fails."""

import inspect
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from pages import NAMES, around, blocks_of, records, replaced, sample, text_page

from prscrape import parse
from prscrape.classify import facts, values
from prscrape.classify.captures import Group
from prscrape.classify.facts import InSection
from prscrape.classify.phrases import chrome, chrome_table, event_table, sentences
from prscrape.classify.phrases.lookup import Index
from prscrape.classify.regions import merge_box, sidebar
from prscrape.classify.rules import EventType, Kind, Rule
from prscrape.classify.timeline import walk
from prscrape.classify.timeline.landmark import Cue, Finder, Landmark, worded
from prscrape.classify.timeline.landmarks import LANDMARKS
from prscrape.model import Event
from prscrape.pipeline import explain

PHRASES = (*chrome_table.CLOSERS, *chrome_table.ASIDES, *chrome_table.ORDINARY)
SENTENCES = (*event_table.BYLINES, *event_table.BY_AN_ACTOR, *event_table.IMPERSONAL)
VETOES = {veto: landmark for landmark in reversed(LANDMARKS) for veto in landmark.unless}
EVENT = "@cy cy closed this Mar 3, 2025\n"

both_ways = pytest.mark.parametrize("space", [" ", "\n"], ids=["on one line", "a word a line"])


def example_of(row):
    return row.example or row.wording


def top_and(text):
    """A page that breaks off after this text."""
    return text_page("\0").partition("\0")[0] + text


def block_starting(page, first_words):
    return next(block for block in reversed(blocks_of(page)) if block.first_line.text.startswith(first_words))


@both_ways
@pytest.mark.parametrize("phrase", PHRASES, ids=example_of)
def test_a_phrase_gives_its_rule_and_fact(phrase, space):
    *_, event, block = blocks_of(top_and(EVENT + "Write a reply\n" + phrase.example.replace(" ", space)))
    assert (event.text, block.rule, block.fact) == ("Write a reply", phrase.rule, phrase.gives)


@pytest.mark.parametrize("phrase", PHRASES, ids=example_of)
def test_no_earlier_phrase_takes_a_rows_example(phrase):
    text = phrase.example + "\n"
    rows = chrome.ALL_PHRASES.at(text, 0)
    assert next(wording.source for wording, _ in rows if wording.regex.match(text)) == phrase.wording


def test_a_rule_stands_in_one_table_of_phrases():
    tables = [
        {row.rule for row in rows}
        for rows in (chrome_table.CLOSERS, chrome_table.ASIDES, chrome_table.ORDINARY)
    ]
    assert sum(map(len, tables)) == len(set.union(*tables))


@both_ways
@pytest.mark.parametrize("row", SENTENCES, ids=example_of)
def test_a_sentence_gives_what_its_row_says(row, space):
    actor = "" if row in event_table.IMPERSONAL else "ada "
    time = "" if row.means is Rule.SUMMARY_BYLINE else " Mar 4, 2025"
    page = top_and("Write a reply\n" + f"{actor}{example_of(row)}{time}".replace(" ", space))
    record, block = parse(page), blocks_of(page)[-1]
    assert record.body == "The description."
    assert record.unattributed == []
    match row.means:
        case Rule():
            assert (block.rule, block.fact.time.at) == (row.means, "2025-03-04" if time else None)
        case event_table.Verdict(state):
            assert [(review.author.login, review.state) for review in record.reviews] == [("ada", state)]
        case EventType():
            event, *opposite = record.timeline
            assert (event.type, event.created_at) == (row.means, "2025-03-04")
            assert keys_of(event) | ({"removed": opposite[0].subjects} if opposite else {}) == row.gives


def keys_of(event):
    values = {key: getattr(event, key) for key in Event.__struct_fields__}
    return {key: getattr(value, "oid", value) for key, value in values.items() if value and key in GIVEN}


GIVEN = event_table.Gives.__annotations__


@pytest.mark.parametrize("row", SENTENCES, ids=example_of)
def test_no_earlier_sentence_takes_a_rows_example(row):
    index, text = sentences.OPENINGS if row in event_table.IMPERSONAL else sentences.VERBS, example_of(row)
    assert next(found for wording, found in index.at(text, 0) if wording.regex.fullmatch(text)) is row


@pytest.mark.parametrize("row", [row for row in SENTENCES if not row.needs_time], ids=example_of)
def test_a_sentence_that_needs_no_time_ends_a_comment_without_one(row):
    actor = "" if row in event_table.IMPERSONAL else "ada\n"
    assert parse(top_and(actor + example_of(row))).body == "The description."


@pytest.mark.parametrize("wording", ["(?:shut|closed) this", "[Ss]hut this", r"\w+ this", " this"])
def test_a_row_that_could_never_be_looked_up_is_refused(wording):
    with pytest.raises(ValueError, match="must start with literal text"):
        Index([(wording, None)])


def test_a_row_with_a_short_first_word_is_found_beside_a_longer_one():
    index = Index([("in progress", "short"), ("input needed", "long")])
    assert index.match("inprogress", 0)[1] == "short"
    assert index.match("input needed", 0)[1] == "long"


def test_a_thread_is_told_by_its_markup_on_a_files_tab_too():
    page = around('<div class="js-resolvable-timeline-thread-container">Outdated</div>', is_diff=True)
    assert blocks_of(page)[-1].rule is Rule.THREAD


def test_a_commit_on_one_line_does_not_say_that_its_message_has_no_more():
    [commit] = parse(around("ada added 2 commits Mar 4, 2025\n@ada Trim names 4be1c09")).commits
    assert (commit.message_headline, commit.message_body) == ("Trim names", None)


@both_ways
@pytest.mark.parametrize(("heading", "section"), sidebar.HEADINGS.rows.items())
def test_a_sidebar_heading_opens_its_section(heading, section, space):
    page = replaced(text_page(), "1 participant", heading.replace(" ", space) + "\nfound-here\n1 participant")
    assert block_starting(page, "found-here").fact == InSection(section)


@both_ways
@pytest.mark.parametrize(("phrase", "rule"), sidebar.PHRASES.rows.items())
def test_a_sidebar_phrase_is_no_value(phrase, rule, space):
    page = replaced(text_page(), "No one assigned", phrase.replace(" ", space))
    assert [(block.rule, block.text) for block in blocks_of(page)[-5:-4]] == [(rule, phrase)]
    assert ("assignees" in parse(page).page.missing) == (rule is Rule.SIDEBAR_CONTROL)


@both_ways
@pytest.mark.parametrize(("phrase", "verdict"), merge_box.VERDICTS.rows.items())
def test_a_merge_box_verdict_gives_its_field(phrase, verdict, space):
    record = parse(replaced(text_page("Merge info\n" + phrase.replace(" ", space)), " Open\n", ""))
    fields = [name for name in verdict.__struct_fields__ if name != "is_draft" or verdict.state != "MERGED"]
    assert [getattr(record, name) for name in fields] == [getattr(verdict, name) for name in fields]


@pytest.mark.parametrize("example", merge_box.OPENINGS.values())
def test_an_old_merge_box_ends_the_last_comment(example):
    record = parse(text_page(example))
    assert (record.body, record.unattributed) == ("The description.", [])


def spans(page):
    return {(block.rule, block.start, block.stop) for block in blocks_of(page)}


@pytest.mark.parametrize("landmark", LANDMARKS, ids=lambda landmark: landmark.name)
def test_a_landmark_finds_its_example_and_no_other_does(landmark, monkeypatch):
    page = around(landmark.example, is_diff=not landmark.in_timeline)
    with_it = spans(page)
    monkeypatch.setattr(walk, "LANDMARKS", [row for row in LANDMARKS if row is not landmark])
    assert landmark.gives in {rule for rule, *_ in with_it - spans(page)}


@pytest.mark.parametrize("veto", VETOES, ids=lambda veto: veto.__name__)
def test_a_veto_turns_down_the_input_in_its_docstring_and_explain_says_so(veto):
    example = inspect.getdoc(veto).rpartition("\n\n")[2]
    found = [
        line.veto for line in explain(around(example, is_diff=not VETOES[veto].in_timeline)) if line.veto
    ]
    assert veto.__name__ in [text.partition(": ")[2] for text in found]


def test_a_new_landmark_is_one_row(monkeypatch):
    row = Landmark("quota", worded(r"Storage is \d+% full", Rule.NOTICE), "Storage is 93% full", Rule.NOTICE)
    monkeypatch.setattr(walk, "LANDMARKS", [row, *LANDMARKS])
    assert parse(text_page(row.example)).body == "The description."


@pytest.mark.parametrize("name", NAMES)
def test_the_prefilter_hides_no_landmark(name, monkeypatch):
    def cued_on_every_line(row):
        """A cue of roles or of position alone is a condition of the landmark, and no shortcut."""
        cue = row.find.cue
        if cue in (Cue(roles=cue.roles), Cue(first_line=True)):
            return row
        return msgspec.structs.replace(
            row, find=Finder(Cue(pattern=r"[\s\S]", roles=cue.roles), row.find.find)
        )

    expected = records(sample(name))
    monkeypatch.setattr(walk, "LANDMARKS", [cued_on_every_line(row) for row in LANDMARKS])
    assert records(sample(name)) == expected


def test_every_group_of_every_wording_has_a_known_name():
    source = "".join(path.read_text("utf-8") for path in Path(facts.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"\(\?P<(\w+)>", source)) - set(get_args(Group)) == set()


def test_every_rule_has_a_class():
    assert {rule.kind for rule in Rule} == set(get_args(Kind))


@pytest.mark.parametrize("rule", Rule)
def test_explain_prints_a_rule_by_its_name(rule):
    assert str(rule) == rule.name.lower().replace("_", "-")


@pytest.mark.parametrize("module", [facts, values])
def test_no_fact_or_value_can_be_changed(module):
    classes = [each for _, each in inspect.getmembers(module, inspect.isclass)]
    assert {each.__struct_config__.frozen for each in classes if issubclass(each, msgspec.Struct)} == {True}
