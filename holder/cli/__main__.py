from holder.cli import main

raise SystemExit(main())
