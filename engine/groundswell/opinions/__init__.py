"""What is made of individual opinions: aggregates and interestingness."""

from groundswell.opinions.aggregation import Aggregator

__all__ = ["Aggregator"]
