from proofs.cli import main

main()
