# Written by `cargo xtask kernels`.
addiu $29, $29, -8
sw $17, 4($29)
sw $16, 0($29)
lw $2, 12($4)
lw $3, 8($4)
lw $8, 4($4)
lw $5, 0($4)
move $16, $7
addu $17, $3, $8
162:
lw $8, 88($6)
lw $7, 24($4)
addiu $9, $2, 255
sra $8, $8, 2
srl $14, $9, 8
mult $14, $8
lui $8, 7
ori $8, $8, 65528
lw $10, 108($6)
andi $7, $7, 512
addiu $3, $3, 1
mflo $9
sra $13, $9, 6
addu $1, $5, $16
lw $15, 20($1)
lw $24, 16($1)
lw $9, 0($1)
move $11, $24
addu $25, $15, $10
sra $12, $13, 1
subu $10, $0, $14
subu $12, $25, $12
and $16, $9, $8
bne $7, $0, 562f
lw $25, 8($1)
572:
sra $7, $11, 8
sra $8, $12, 8
subu $9, $15, $13
sw $9, 20($1)
mult $14, $7
sw $24, 16($1)
lw $9, 12($1)
mflo $7
subu $7, $25, $7
andi $10, $10, 255
ori $7, $7, 255
xor $7, $7, $10
mult $14, $8
lw $8, 16($4)
mflo $10
subu $9, $9, $10
sw $7, 8($1)
sw $9, 12($1)
bne $3, $17, 162b
addu $2, $2, $8
182:
subu $2, $1, $5
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 8
562:
lw $7, 100($6)
nop
sll $8, $7, 16
mult $24, $8
lw $9, 84($6)
mfhi $7
nop
nop
mult $15, $8
mfhi $8
subu $7, $9, $7
sra $7, $7, 2
mult $14, $7
lw $7, 104($6)
mflo $9
subu $8, $0, $8
sra $8, $8, 2
mult $14, $8
sra $8, $9, 6
addu $7, $11, $7
subu $24, $24, $8
sra $8, $8, 1
subu $11, $7, $8
mflo $7
sra $7, $7, 6
subu $15, $15, $7
sra $7, $7, 1
b 572b
subu $12, $12, $7
