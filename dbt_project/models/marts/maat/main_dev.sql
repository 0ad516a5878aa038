{{ main_developer('added', 'added', 'desc') }}
