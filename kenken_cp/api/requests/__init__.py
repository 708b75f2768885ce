"""The jobs as a client asks for them: a body and plain options in, a whole reply out.

The service and the page's Web Worker both call this, so it needs only the standard library.
"""
