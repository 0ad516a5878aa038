select
    issues.issue_id as id,
    issues.tracker,
    issues.issue_key,
    issues.title,
    predictions.type,
    predictions.bug_probability,
    predictions.probability,
    predictions.label,
    predictions.likely_mislabelled,
    predictions.is_bug,
    predictions.words,
    predictions.sentence,
    predictions.model,
    issues.created_at as created
from {{ source('issues', 'issue_predictions') }} as predictions
inner join {{ ref('stg_issues') }} as issues on predictions.issue_key = issues.issue_key
