{{ main_developer('revs', 'added', 'asc') }}
