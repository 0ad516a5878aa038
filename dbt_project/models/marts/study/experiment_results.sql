with counts as (
    select
        sweep_id,
        ratio,
        {%- for class in ['relevant', 'potentially_relevant', 'not_relevant'] %}
            sum(case when actual = '{{ class }}' then examples else 0 end) as {{ class }},
            sum(case when predicted = '{{ class }}' then examples else 0 end) as called_{{ class }},
            sum(case when actual = predicted and actual = '{{ class }}' then examples else 0 end) as found_{{ class }},
        {%- endfor %}
        sum(case when actual != predicted then examples else 0 end) as wrong,
        sum(examples) as total
    from {{ source('study_results', 'experiment_outcomes') }}
    group by sweep_id, ratio
),

rates as (
    select
        *,
        {{ share_of('found_relevant', 'relevant') }} as recall,
        {{ share_of('called_relevant - found_relevant', 'total - relevant') }} as false_positive_rate
    from counts
)

select
    sweeps.experiment,
    sweeps.variant,
    sweeps.protocol,
    fits.ratio,
    {{ share_of('rates.found_relevant', 'rates.called_relevant') }} as precision,
    rates.recall,
    {{ share_of('2 * rates.found_relevant', 'rates.relevant + rates.called_relevant') }} as f_measure,
    rates.recall as true_positive_rate,
    rates.false_positive_rate,
    sqrt((power(1 - rates.recall, 2) + power(rates.false_positive_rate, 2)) / 2) as distance,
    {{ share_of('rates.found_not_relevant', 'rates.called_not_relevant') }} as not_relevant_precision,
    {{ share_of('rates.found_not_relevant', 'rates.not_relevant') }} as not_relevant_recall,
    case
        when rates.potentially_relevant > 0
            then {{ share_of('rates.found_potentially_relevant', 'rates.called_potentially_relevant') }}
    end as potentially_relevant_precision,
    case
        when rates.potentially_relevant > 0
            then {{ share_of('rates.found_potentially_relevant', 'rates.potentially_relevant') }}
    end as potentially_relevant_recall,
    {{ share_of('rates.wrong', 'rates.total') }} as error,
    fits.tree_size,
    fits.attributes,
    fits.training_relevant,
    fits.training_not_relevant,
    cast(rates.relevant as bigint) as test_relevant,
    cast(rates.not_relevant as bigint) as test_not_relevant,
    sweeps.learner,
    sweeps.since,
    sweeps.split,
    sweeps.until,
    sweeps.seed,
    {{ share_of('fits.training_not_relevant', 'fits.training_relevant') }} as trained_ratio
from {{ source('study_results', 'experiment_sweeps') }} as sweeps
inner join {{ source('study_results', 'experiment_fits') }} as fits on sweeps.sweep_id = fits.sweep_id
inner join rates on fits.sweep_id = rates.sweep_id and fits.ratio = rates.ratio
