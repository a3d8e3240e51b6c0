from tdaxioms.cli.main import main

raise SystemExit(main())
