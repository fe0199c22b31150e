"""What the explorer knows of a database: its useful commands, its endings and a distance to them."""
