"""Taking a result away: tables, the workbook, the report, the script and the saved analysis."""
