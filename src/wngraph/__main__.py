from wngraph.cli import main

main(prog_name="wngraph")
