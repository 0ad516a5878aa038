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
    issues.created_at as created,
    case
        when predictions.likely_mislabelled and predictions.label = 'bug' then 'false-bug'
        when predictions.likely_mislabelled then 'missed-bug'
    end as mislabel,
    round(avg(
        case
            when predictions.label is null then predictions.bug_probability
            when predictions.label = 'bug' then 1
            else 0
        end
    ) over (partition by issues.tracker), 4) as bug_share
from {{ source('issues', 'issue_predictions') }} as predictions
inner join {{ ref('stg_issues') }} as issues on predictions.issue_key = issues.issue_key
