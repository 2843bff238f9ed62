"""What a class needs on top of the views: boards, a playground, exercises and the course."""
