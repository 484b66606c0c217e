"""Builds docenrich's NAR: the processors and every package they need, for one Python and one platform."""
