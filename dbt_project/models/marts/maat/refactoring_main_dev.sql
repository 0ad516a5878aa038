{{ main_developer('deleted', 'removed', 'desc') }}
