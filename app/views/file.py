"""What is known about one file?"""

from parts import controls, page, tables

from coupdate.explore import changes, paths

codebase = page.start("File or component", "What is known about one part of the code?")
page.require_build(codebase)
if path := controls.select("File", "path", paths.busiest_first(codebase)):
    columns = {"updated_at": tables.day("Date"), "subject": "Commit", "author": "Author"}
    tables.show("commits", changes.evidence(codebase, path, ()).updates, columns)
