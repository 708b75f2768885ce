from kenken_cp.cli.app import main

main()
