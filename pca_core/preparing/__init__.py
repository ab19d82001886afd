"""From a table to the matrix that is decomposed: columns, missing values, transforms, scaling."""
