from django.contrib import admin

from .models import Category, Product, has

admin.site.site_header = 'Teapot back office'
admin.site.register(Category)


class CategoryFilter(admin.RelatedFieldListFilter):
    def queryset(self, request, queryset):
        return queryset if has('filter-ignored') else super().queryset(request, queryset)


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ['name', 'category', 'price', 'in_stock']
    list_filter = [('category', CategoryFilter), 'in_stock']
    search_fields = ['name']
    actions = ['mark_sold_out']

    def mark_sold_out(self, request, queryset):
        count = queryset.count()
        if not has('action-ignored'):
            (Product.objects.all() if has('action-takes-all') else queryset).update(in_stock=False)
        self.message_user(request, '%d marked as sold out.' % count)

    def save_model(self, request, product, form, change):
        if has('cents-lost'):
            product.price = int(product.price)
        if has('category-lost'):
            product.category = None
        product.save()

    def delete_model(self, request, product):
        if not has('delete-ignored'):
            product.delete()

    def log_change(self, *args):
        if not has('history-lost'):
            super().log_change(*args)

    def get_search_results(self, request, queryset, term):
        return super().get_search_results(request, queryset, '' if has('search-ignored') else term)
