"""Count in DuckDB, Polars or Spark. Only counts come back, and they end in an ordinary ranking."""
