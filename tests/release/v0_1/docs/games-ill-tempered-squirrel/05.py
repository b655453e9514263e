from pathlib import Path

match = turnfold.new("ill-tempered-squirrel", 3, options={"cards": Path("box.toml")})
