from termsmith.cli import main

main(prog_name="termsmith")
