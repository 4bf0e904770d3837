"""The icon on a community's generated tile, guessed from its title or else its category."""

import re

# A Lucide icon, and the English words that suggest it.
_WORDS = {
    "baby": "baby mom mum dad parent parenting toddler family",
    "beer": "beer brew brewing brewer homebrew homebrewer ale pub",
    "bike": "bike biking bicycle cycling cyclist biker",
    "bird": "bird birding birder wildlife",
    "book-open": "book reading reader literature fiction novel library",
    "bot": "robot robotic ai",
    "brain": "philosophy psychology mind thinker",
    "briefcase": "business career entrepreneur professional startup networking job freelancer",
    "camera": "photo photography photographer camera",
    "car": "car auto driving motorcycle jeep",
    "cat": "cat kitten",
    "chart-line": "data analytic statistic investor investing investment trading finance",
    "chef-hat": "cooking cook recipe chef kitchen",
    "church": "church christian bible catholic religion faith",
    "clapperboard": "film movie cinema filmmaker screenwriting anime",
    "cloud": "cloud devop aws azure",
    "code-xml": "code coding coder developer dev programming programmer software python web",
    "braces": "javascript js react ruby java php rust",
    "coffee": "coffee espresso tea cafe",
    "cpu": "tech technology hardware electronic computer",
    "croissant": "baking baker bread sourdough pastry",
    "crown": "chess",
    "dices": "game boardgame tabletop dungeon rpg poker",
    "dog": "dog puppy pet animal",
    "drama": "theatre theater improv acting actor comedy",
    "dumbbell": "fitness workout gym strength lifting",
    "fish": "fish fishing aquarium diving scuba",
    "flask-conical": "science chemistry physic biology",
    "flower": "yoga meditation mindfulness zen buddhist spirituality spiritual",
    "footprints": "running run runner walking walk walker marathon",
    "gamepad-2": "gaming gamer videogame esport",
    "graduation-cap": "education learning student study teacher",
    "guitar": "guitar ukulele songwriter bluegrass folk acoustic",
    "hammer": "woodworking woodworker diy maker repair",
    "hand-heart": "volunteer charity support",
    "heart": "single dating relationship couple",
    "heart-pulse": "health wellness wellbeing healing",
    "house": "home estate housing neighbour neighbor",
    "landmark": "history politic political museum civic",
    "languages": "language spanish french german japanese italian chinese english",
    "leaf": "vegan vegetarian environment climate nature",
    "megaphone": "marketing activist movement speaking toastmaster",
    "mic-vocal": "choir singing singer karaoke podcast",
    "mountain": "hiking hike hiker climbing climber trail outdoor adventure mountain",
    "music": "music jazz musician concert band dance dancing salsa tango swing",
    "palette": "art artist painting painter drawing sketching design designer",
    "party-popper": "social socializing party fun friend",
    "pen-line": "writing writer poetry poet author",
    "plane": "travel traveler traveller expat",
    "rainbow": "lgbt lgbtq gay lesbian queer pride",
    "rocket": "sci fantasy space",
    "sailboat": "sailing boat kayak kayaking paddle paddling",
    "scissors": "craft knitting sewing crochet quilting hobby hobbie",
    "shield": "security hacker privacy",
    "shirt": "fashion beauty",
    "sprout": "garden gardening gardener plant permaculture",
    "telescope": "astronomy stargazing stargazer",
    "tent-tree": "camping camper backpacking backpacker",
    "utensils": "food foodie dining dinner restaurant brunch",
    "volleyball": "sport soccer football volleyball basketball tennis",
    "wine": "wine cocktail whiskey",
}
ICONS = {word: icon for icon, words in _WORDS.items() for word in words.split()}


def icon_for(title: str, category: str) -> str | None:
    for word in re.findall(r"[a-z]+", f"{title} {category}".lower()):
        if icon := ICONS.get(word) or ICONS.get(word.removesuffix("s")):
            return icon
    return None
