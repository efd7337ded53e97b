from fogviewer.cli import main

raise SystemExit(main())
