"""Reading, writing and editing workbooks. openpyxl is slow to import, so import these late."""
