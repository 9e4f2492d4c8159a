"""Tables of bots' boilerplate: footers, buttons, prompts for agents, and summaries of the change.

A pattern must match all of a line's plain words, which are what is left without markup, emoji and the marks
of a heading, list or quotation. So one row serves HTML, Markdown and text. Words that could start a finding
are tied to their bot, by the start of its login. The tests run every example.
"""

from typing import NamedTuple


class Footer(NamedTuple):
    """A pattern for a single line that is removed wherever it appears."""

    pattern: str
    example: str
    bot: str = ""


class Fold(NamedTuple):
    """A pattern for the caption of a `<details>` element that is removed with all its content."""

    pattern: str
    example: str
    bot: str = ""


class Passage(NamedTuple):
    """A pattern for the first line of a passage to remove. It ends before `until`, or with the comment."""

    pattern: str
    example: str
    bot: str
    until: str | None = None


_COUNT = r"(?: \(\d+\))?"
_VOTE = r"(?:[ /|.,]|or|:[+-]1:)*"  # what is left of `👍 / 👎.`
_TOOL = r"(?:Cursor|Web|VS ?Code(?: Claude)?|Claude(?: Code)?|Codex|Devin(?: Review)?)"
_BUTTON = rf"(?:Fix(?: [Aa]ll)?|Open|View) (?:in|with) {_TOOL}"
_BLANK_LINE = ""
_NEXT_PART_OF_CODERABBIT = (
    r"(?:Walkthrough|Pre-merge checks|Finishing [Tt]ouches|Recent review|Thanks for using|Actionable comments"
    r"|Nitpick|Outside diff|Duplicate comments|Potential issue|Merge Risk|Failed checks"
    r"|Assessment against linked issues).*"
)

FOOTERS = (
    # Requests for a vote
    Footer(rf"(?:Useful|Was this (?:comment )?helpful)\? React with{_VOTE}(?:to \w+ feedback\.|Gitar)?",
           "Useful? React with 👍 / 👎."),
    Footer(r"Did we get this right\?[ /]*to inform future reviews\.",
           "Did we get this right? 👍 / 👎 to inform future reviews."),
    Footer(r"Help me be more useful! Please click .*",
           "Help me be more useful! Please click 👍 or 👎 on each comment"),
    Footer(r"React with[ /or]*to share your feedback.*", "React with 👍 or 👎 to share your feedback"),
    Footer(r"Thoughts on this report\? Let us know!",
           ":loudspeaker: Thoughts on this report? [Let us know!](https://x.test)"),
    Footer(r"TIP (?:How was this review|Improve review quality|This summary will be updated).*",
           "TIP How was this review? Give us feedback"),
    Footer(r"If this code review was useful, please react with .*",
           "- If this code review was useful, please react with 👍."),
    Footer(r"Positive Feedback ?Negative Feedback", "Positive FeedbackNegative Feedback"),
    # Buttons and decoration
    Footer(rf"{_BUTTON}(?:[ |]*{_BUTTON})*", "Fix in Cursor Fix in Web"),
    Footer(r"\(Use Cmd/Ctrl \+ Click for best experience\)", "(Use Cmd/Ctrl + Click for best experience)"),
    Footer(r"Review Change Stack|Grey Divider|Run reviewer|Trigger review|Create a new PR with the fixes",
           "- [ ] 🔍 Trigger review"),
    Footer(r"Qodo Logo|Dismiss \| View", "[Dismiss ↗](https://x.test) | [View ↗](https://x.test)", "qodo"),
    # Disclaimers and advertising
    Footer(r"Copilot uses AI\. Check for mistakes\.", "Copilot uses AI. Check for mistakes."),
    Footer(r"Add Copilot custom instructions for smarter.*",
           "💡 Add Copilot custom instructions for smarter reviews."),
    Footer(r"Tip: (?:Customize your code reviews with|Copilot (?:code review supports|only keeps)).*",
           "**Tip:** Customize your code reviews with copilot-instructions.md."),
    Footer(r"You can also share your feedback on Copilot code review.*",
           "You can also share your feedback on Copilot code review."),
    Footer(r"Carefully review the code before committing\. Ensure .*",
           "> Carefully review the code before committing. Ensure that it"),
    Footer(r"Thanks for using \w+! It's free for .*", "Thanks for using CodeRabbit! It's free for OSS"),
    Footer(r"\w+ is free for open source - .*",
           "Sourcery is free for open source - if you like our reviews"),
    Footer(r"Comment @\S+ help to get the list of .*",
           "<sub>Comment `@coderabbitai help` to get the list of commands.</sub>"),
    Footer(r"You can now have the agent implement changes .*",
           "You can now have the agent implement changes and create commits"),
    Footer(r"Catch issues before they fail your Quality Gate .*",
           "Catch issues before they fail your Quality Gate with our IDE"),
    Footer(r"Edit Code Review Agent Settings \| Greptile",
           "[Edit Code Review Agent Settings](https://x.test) | Greptile"),
    Footer(r"(?:Written|Reviewed) by Cursor Bugbot for commit .*",
           "<sup>Reviewed by Cursor Bugbot for commit 4be1c09.</sup>"),
    Footer(r"Generated with Claude Code", "🤖 Generated with [Claude Code](https://x.test)"),
    Footer(r"Bugbot Autofix is OFF\. .*", "Bugbot Autofix is OFF. To automatically fix"),
    Footer(r"Comment @?cursor review or bugbot run to trigger .*",
           "Comment `@cursor review` or `bugbot run` to trigger another"),
    Footer(r"AI Review is run only on demand for your team\..*",
           "AI Review is run only on demand for your team."),
    Footer(r"AI Reviewer: .*AI can make mistakes\..*", "AI Reviewer: requested. AI can make mistakes."),
    Footer(r"Other AI code review bot\(s\) detected|\w+ has detected other AI code review bot.*",
           "Other AI code review bot(s) detected"),
    Footer(r"Copilot encountered an error and was unable to review .*",
           "Copilot encountered an error and was unable to review this"),
    # Headings and counts around the findings
    Footer(r"(?:Codex|Code) Review(?: by Qodo)?|Pull [Rr]equest [Oo]verview|Reviewed [Cc]hanges",
           "### 💡 Codex Review"),
    Footer(r"Here are some automated review suggestions for this pull request\.",
           "Here are some automated review suggestions for this pull request."),
    Footer(r"(?:Last r|R)eviewed commit: [0-9a-f]+", "**Reviewed commit:** `4be1c09a11`"),
    Footer(r"Greptile (?:Overview|Summary)", "<h3>Greptile Summary</h3>"),
    Footer(r"Actionable comments posted: \d+", "**Actionable comments posted: 2**"),
    Footer(r"No actionable comments were generated in the recent review\.",
           "No actionable comments were generated in the recent review. 🎉"),
    Footer(r"Some comments are outside the diff and can't be posted inline due to platform limitations\.",
           "> Some comments are outside the diff and can’t be posted inline due to platform limitations."),
    Footer(r"Copilot reviewed \d+ out of \d+ changed files .{,40}generated \w+ (?:new )?comments?\.",
           "Copilot reviewed 3 out of 3 changed files in this pull request and generated 2 comments."),
    Footer(r"Cursor Bugbot has reviewed your changes and found \d+ potential issues?\.",
           "Cursor Bugbot has reviewed your changes and found 1 potential issue."),
    Footer(r"\d+ files? reviewed, \w+ comments?", "<sub>4 files reviewed, no comments</sub>"),
    Footer(r"[\w ]{1,30} (?:is|finished) reviewing your PR\.", "CodeAnt AI is reviewing your PR."),
    Footer(r"Committable suggestion(?: skipped: line range outside the PR's diff\.)?",
           "📝 Committable suggestion"),
    Footer(r"(?:Recent r|R)eview (?:details|info)|Additional context used", "📜 Review details"),
    Footer(r"Pre-merge checks(?: and finishing touches)?[ |\d]*", "🚥 Pre-merge checks | ✅ 4 | ❌ 1"),
    Footer(r"(?:Configuration used|Review profile|Plan|Run ID): .{1,80}", "**Review profile**: CHILL",
           "coderabbit"),
    Footer(r"Reviewing files that changed from the base of the PR and between \w+ and \w+\.",
           "Reviewing files that changed from the base of the PR and between 4be1c09 and 77c0d1e."),
    Footer(r"How can I resolve this\? If you propose a fix, please make it concise\.",
           "How can I resolve this? If you propose a fix, please make it concise."),
)  # fmt: skip

FOLDS = (
    Fold(r"(?i:(?:(?:AI |agent |fix )+prompts?|(?:fix all issues with|prompts? (?:for|to fix)(?: all)?"
         r"(?: review comments)?(?: with)?) (?:AI|(?:AI |coding )?agents?))(?: \(.{1,40}\))?)",
         "🤖 Prompt for AI Agents"),
    Fold(r"About \w+ in GitHub", "ℹ️ About Codex in GitHub"),
    Fold(r"Using Gemini Code Assist|Tips and commands|Compliance status legend", "Tips and commands"),
    Fold(rf"Show a summary per file|Files not reviewed{_COUNT}", "Show a summary per file"),
    Fold(rf"Files (?:selected for processing|skipped from review|ignored due to)[a-z ]*{_COUNT}",
         "📒 Files selected for processing (3)"),
    Fold(r"Run configuration|Autofix(?: \(Beta\))?|Finishing [Tt]ouches|Analysis chain",
         "⚙️ Run configuration"),
    Fold(rf"(?:Learnings(?: used| added)?|Code [Gg]raph [Aa]nalysis|Path-based instructions){_COUNT}",
         "🧠 Learnings (2)"),
    Fold(r"Passed checks \(\d+ passed\)", "✅ Passed checks (4 passed)"),
    Fold(r"Walkthrough|Commits|Share|Tips|Actions? performed", "❤️ Share", "coderabbit"),
    Fold(r"Tip of the day|Context sources|Relevance", "<strong>Tip of the day</strong>", "qodo"),
    Fold(r"Options", "Options", "gitar"),
)  # fmt: skip

PASSAGES = (
    # Prompts and help, in a dump that has lost the tags around them
    Passage(r"Please address the comments from this code review:",
            "Please address the comments from this code review:", "sourcery"),
    Passage(r"This is a comment left during a code review\.",
            "This is a comment left during a code review.", "greptile",
            until=r"How can I resolve this\?.*"),
    Passage(r"Verify each finding against .*|Inline comments:"
            r"|In @?\S+ (?:around|at) lines? \d+(?: ?(?:-|to) ?\d+)?, .*",
            "In src/pad.py around lines 3 to 5, rename", "coderabbit", until=_BLANK_LINE),
    Passage(r"Fix all unresolved CodeRabbit comments on this PR:",
            "Fix all unresolved CodeRabbit comments on this PR:",
            "coderabbit", until=r"Create a new PR with the fixes"),
    Passage(r"About Codex in GitHub", "ℹ️ About Codex in GitHub", "chatgpt-codex"),
    # A retelling of the change, below which findings may follow
    Passage(r"Walkthrough|Possibly related (?:PRs|issues)|Suggested (?:labels|reviewers)|Poem",
            "## Walkthrough", "coderabbit", until=_NEXT_PART_OF_CODERABBIT),
)  # fmt: skip

# These count only at the start of a comment. Further down, their words may be part of a finding.
OPENING_PASSAGES = (
    # Retellings of the change
    Passage(r"Summary of Changes", "## Summary of Changes", "gemini"),
    Passage(r"Reviewer's [Gg]uide(?: by Sourcery| \(collapsed on small PRs\))?", "## Reviewer's Guide",
            "sourcery"),
    Passage(r"(?:PR|Review) Summary by Qodo", "<h3>PR Summary by Qodo</h3>", "qodo",
            until=r"Code Review by Qodo"),
    # Notices about the bot itself
    Passage(r"Rate limit exceeded|Reviews? (?:skipped|paused|limit reached)|Actions? performed",
            "> ## Review skipped",
            "coderabbit", until=_NEXT_PART_OF_CODERABBIT),
    Passage(r"You have reached your Codex usage limits.*", "You have reached your Codex usage limits.",
            "chatgpt-codex"),
    Passage(r"Qodo reviews are paused for this user\.", "Qodo reviews are paused for this user.", "qodo"),
    Passage(r"This PR is being reviewed by Cursor Bugbot",
            "### This PR is being reviewed by Cursor Bugbot", "cursor"),
    Passage(r"Jules, reporting for duty!.*", "👋 Jules, reporting for duty!", "google-labs-jules"),
    # Links to previews. A deployment that fails is a check.
    Passage(r"The latest updates on your projects\..*",
            "**The latest updates on your projects**. Learn more", "vercel"),
    Passage(r"Deploy Preview for \S+ (?:ready!|canceled\.|processing\.)",
            "### ✅ Deploy Preview for *shelf* ready!", "netlify"),
    Passage(r".{0,40}Run & review this pull request in StackBlitz.*",
            "Run & review this pull request in StackBlitz Codeflow.", "bolt"),
)  # fmt: skip
