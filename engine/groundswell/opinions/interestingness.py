"""How far an opinion lies outside the middle of the road."""

BORINGNESS = 1.0


def interestingness_sql(source: str, boringness: float) -> str:
    """The opinions of `source`, each with its distance from mean ± boringness * standard deviation.

    `interestingness` sets it against all opinions, and `target_interestingness` against those on its target.
    """

    def distance(statistics: str) -> str:
        return f"round(greatest(0, abs(score - {statistics}.mean) - {float(boringness)} * {statistics}.spread), 6)"

    statistics = "exact_mean(score) AS mean, exact_std_dev(score) AS spread"
    return f"""
        SELECT {source}.*, {distance("overall")} AS interestingness,
               CASE WHEN target IS NOT NULL THEN {distance("own")} END AS target_interestingness
        FROM {source}
        CROSS JOIN (SELECT {statistics} FROM {source}) overall
        LEFT JOIN (SELECT target, {statistics} FROM {source} GROUP BY target) own USING (target)
    """
