{# One row for each match of `pattern` in `text`, holding its first group. #}
{% macro each_match(text, pattern) -%}
    {{ each('regexp_extract_all(' ~ text ~ ', ' ~ pattern ~ ', 1)') }}
{%- endmacro %}

{# How messages cite issues, by kind. A branch without a group uses up text that only looks like a citation:
   an address, an HTML entity, a pull request. A version such as lib-1.2 is captured whole, and so matches no id. #}
{% macro citation_patterns() %}
    {{ return({
        'key': '([A-Z][A-Z0-9_]*-\\d+(?:\\.\\d+)?|[A-Za-z][A-Za-z0-9]*-\\d+(?:\\.\\d+)?)',
        'number': '(?i)https?://\\S+|&#\\d+|\\b(?:pr|pull|pull request|merge request) ?#\\d+'
            ~ '|(?:\\B#|\\b(?:ab|fix|fixe[sd]|close[sd]?|refs?)#|\\b(?:bug|issue|ticket|trac|bz|work item)s?[ :#-]{0,3})'
            ~ '(\\d+(?:\\.\\d+)?)\\b',
        'github': '(?i)\\bgh[-#](\\d+)\\b',
        'address': '(?i)https?://([^\\s<>()]+?/(?:issues/|work_items/|ticket/|_workitems/edit/|show_bug\\.cgi\\?id=)\\d+)\\b',
        'repository': '(?i)https?://\\S+|([a-z][\\w.-]*(?:/[\\w.-]+)+#\\d+)\\b',
    }) }}
{% endmacro %}
