"""One function for each job. The library, the command line, the service and the page call these."""
