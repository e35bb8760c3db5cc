from helper import decide
