"""Finding solutions and proving that there are no more; what is wrong when there is not one."""
