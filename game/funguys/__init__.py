"""A Bunch of Fun Guys: bid, forage and cook."""
