"""C4.5 for two classes, giving the trees that Weka's J48 gives with its default options.

`forest` and `estimator` are the Python interfaces. The other modules make up the numba kernel:
`resample` draws the rows, `splits` and `grow` build a tree, `prune` cuts it back, and `kernel`
compiles the loop around them.
"""
