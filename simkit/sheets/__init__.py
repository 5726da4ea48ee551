"""Reading and writing sheets of rows as CSV files and workbooks. It knows no game."""
