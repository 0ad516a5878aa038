"""One small history in every format, and helpers that read it."""

from coupdate.settings.imports import ImportSettings
from coupdate.sources.exports.file import open_export
from coupdate.sources.logs.reading import Context, read_log

GIT = """\
[c3c3c3c] Zoë Ames 2021-03-15 Rename the helper
0\t0\tsrc/{util.c => tools.c}

[dddd000] Bo Lind 2021-03-14 Merge branch 'fix'
[b2b2b2b] Bo Lind 2021-03-14 Fix the café crash
3\t1\tsrc/main.c
1\t1\tdoc/read me.txt

[a1a1a1a] Zoë Ames 2021-03-13 Start
9\t0\tsrc/main.c
4\t0\tsrc/util.c
-\t-\tdoc/read me.txt
"""

GIT2 = """\
--c3c3c3c--2021-03-15--Zoë Ames
0\t0\tsrc/{util.c => tools.c}

--dddd000--2021-03-14--Bo Lind
--b2b2b2b--2021-03-14--Bo Lind
3\t1\tsrc/main.c
1\t1\tdoc/read me.txt

--a1a1a1a--2021-03-13--Zoë Ames
9\t0\tsrc/main.c
4\t0\tsrc/util.c
-\t-\tdoc/read me.txt
"""

HG = """\
rev: 3 author: Zoë Ames <zoe@example.org> date: 2021-03-15 files:
src/tools.c

rev: 2 author: Bo Lind date: 2021-03-14 files:
src/main.c
doc/read me.txt

rev: 1 author: Zoë Ames <zoe@example.org> date: 2021-03-13 files:
src/main.c
src/util.c
doc/read me.txt
"""

SVN = """\
<?xml version="1.0" encoding="UTF-8"?>
<log>
<logentry revision="3"><author>Zoë Ames</author><date>2021-03-15T10:00:00.000000Z</date><paths>
<path action="A" kind="file" copyfrom-path="/trunk/src/util.c" copyfrom-rev="2">/trunk/src/tools.c</path>
<path action="D" kind="file">/trunk/src/util.c</path>
</paths><msg>Rename the helper</msg></logentry>
<logentry revision="2"><author>Bo Lind</author><date>2021-03-14T10:00:00.000000Z</date><paths>
<path action="M" kind="file">/trunk/src/main.c</path>
<path action="M" kind="file">/trunk/doc/read me.txt</path>
</paths><msg>Fix the café crash</msg></logentry>
<logentry revision="1"><author>Zoë Ames</author><date>2021-03-13T10:00:00.000000Z</date><paths>
<path action="A" kind="">/trunk/src</path>
<path action="A" kind="">/trunk/src/main.c</path>
<path action="A" kind="">/trunk/src/util.c</path>
<path action="A" kind="">/trunk/doc/read me.txt</path>
</paths><msg>Start</msg></logentry>
</log>
"""

P4 = """\
Change 3 by zoe@laptop on 2021/03/15 10:00:00

\tRename the helper

Affected files ...

... //depot/shop/src/tools.c#1 move/add
... //depot/shop/src/util.c#2 move/delete

Change 2 by bo@desk on 2021/03/14 10:00:00

\tFix the café crash

Jobs fixed ...

job000007 on 2021/03/14 by bo *closed*

\tIt crashes

Affected files ...

... //depot/shop/doc/read me.txt#2 edit
... //depot/shop/src/main.c#2 edit

Change 1 by zoe@laptop on 2021/03/13 10:00:00
\tStart
Affected files ...
... //depot/shop/doc/read me.txt#1 add
... //depot/shop/src/main.c#1 add
... //depot/shop/src/util.c#1 add
"""

TFS = """\
-------------------------------------------------------------------------------
Changeset: 3
User: Zoë Ames
Date: Monday, March 15, 2021 10:00:00 AM

Comment:
  Rename the helper

Items:
  rename                $/Shop/Main/src/tools.c
  delete, source rename $/Shop/Main/src/util.c;X15

-------------------------------------------------------------------------------
Changeset: 2
User: Bo Lind
Checked in by: Build Service
Date: Sunday, March 14, 2021 3:00:00 PM

Comment:
  Fix the café crash

  edit $/Shop/Main/quoted.c

Items:
  edit        $/Shop/Main/src/main.c
  merge, edit $/Shop/Main/doc/read me.txt

Check-in Notes:
  Code Reviewer:

-------------------------------------------------------------------------------
Changeset: 1
User: Zoë Ames
Date: Saturday, March 13, 2021 10:00:00 AM

Comment:
  Start

Items:
  add $/Shop/Main
  add $/Shop/Main/src
  add $/Shop/Main/src/main.c
  add $/Shop/Main/src/util.c
  add $/Shop/Main/doc/read me.txt
"""

CSV = """\
update,file,time,author,message,issue,status,old_path
U1,src/main.c,2021-03-13 10:00:00,Zoë Ames,Start,,closed,
U1,src/util.c,2021-03-13 10:00:00,Zoë Ames,Start,,closed,
U1,doc/read me.txt,2021-03-13 10:00:00,Zoë Ames,Start,,closed,
U2,src/main.c,2021-03-14 10:00:00,Bo Lind,"Fix the café crash, again",PR-7,Closed,
U2,doc/read me.txt,2021-03-14 10:00:00,Bo Lind,"Fix the café crash, again",PR-8,Closed,
U3,src/tools.c,2021-03-15 10:00:00,Zoë Ames,Rename the helper,,closed,src/util.c
"""

SAMPLES = {"git": GIT, "git2": GIT2, "hg": HG, "svn": SVN, "p4": P4, "tfs": TFS, "table": CSV}


def read(folder, content, known=(), **settings):
    """The file's name says nothing, so the format must come from the content."""
    file = folder / "export.dat"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    chosen = ImportSettings(**settings)
    return read_log(open_export(file, chosen), chosen, Context(lambda: known))


def changes(log):
    """For each update, oldest first, its changes as `A path` or `R old path`."""
    found = {update_id: set() for update_id in log.updates["update_id"]}
    for update_id, path, old_path, status, *_ in log.changes.rows():
        found[update_id].add(" ".join(filter(None, [status, old_path, path])))
    return list(found.values())


def table(*updates):
    """A CSV of updates given as (id, day of January 2020, files) or with a status after those."""
    rows = [
        f"{name},{file},2020-01-{day:02},{''.join(status)}"
        for name, day, files, *status in updates
        for file in files.split()
    ]
    return "\n".join(["update,file,time,status", *rows, ""])


def svn_log(*revisions):
    """Revisions given as (number, time, entries), each entry as `ACTION path [copied from]`. Folders end in /."""

    def entry(text):
        action, path, *source = text.split()
        copied = f' copyfrom-path="{source[0]}"' if source else ""
        return f'<path action="{action}" kind="{"dir" if path.endswith("/") else "file"}"{copied}>{path}</path>'

    body = "".join(
        f'<logentry revision="{number}"><date>{time}</date><paths>{"".join(map(entry, entries))}</paths></logentry>'
        for number, time, entries in revisions
    )
    return f"<log>{body}</log>"
